#pragma once

#include <array>
#include <deque>
#include <vector>

#include "match/screen.hpp"

namespace rewrite {

// Rules compiled for matching. Where several match, the first in the list wins.
class RuleSet {
 public:
  using Candidates = SmallVector<const CompiledRule*, 16>;

  explicit RuleSet(const std::vector<const Rule*>& rules);
  RuleSet(const RuleSet&) = delete;
  RuleSet(RuleSet&&) = default;
  RuleSet& operator=(const RuleSet&) = delete;
  RuleSet& operator=(RuleSet&&) = default;
  ~RuleSet() = default;

  // In order. An equiv is here once for each direction that it can be applied in.
  const std::vector<CompiledRule>& compiled() const { return compiled_; }

  const std::vector<const CompiledRule*>& on_definitions() const { return on_definitions_; }

  // Whether any directed rule could match a node of this kind.
  bool has_rules_for(Kind kind, bool early) const { return root(kind, early) != nullptr; }
  // The directed rules, other than those on definitions, whose heads agree with the term's and whose
  // screens admit it. In order.
  Candidates candidates(Term term, bool early, const Scope& scope) const;

  // For saturation, rules and equivs alike. A rule's trigger is the rarest of the names and literals that it
  // needs, so an e-graph can ignore the rule until it holds a node with that head.
  Slice<const CompiledRule*> triggered_by(Term term) const;
  Slice<const CompiledRule*> untriggered() const { return untriggered_; }

 private:
  // Which operand, of how many; 0 for any number.
  struct Step {
    std::uint32_t operand;
    std::uint32_t arity;
    friend bool operator==(Step, Step) = default;
  };
  using Path = std::vector<Step>;

  // A discrimination tree, so that the rules which cannot match cost nothing.
  struct Branch {
    struct Test {
      Path path;
      Map<std::uint64_t, Branch*> by_head;
    };
    std::vector<const CompiledRule*> rules;
    std::vector<Test> tests;
  };

  Branch* root(Kind kind, bool early) const {
    return roots_[static_cast<std::size_t>(kind) * 2 + (early ? 1 : 0)];
  }
  void index_triggers();
  void index(const CompiledRule& rule, Kind kind);
  Branch* descend(Branch* branch, const Pattern& pattern, Path& path);
  const Candidates& rules_on_any_call(const Function& callee, bool early) const;
  const Screen& screen_of(const CompiledRule* rule) const {
    return screens_[static_cast<std::size_t>(rule - compiled_.data())];
  }
  void collect(const Branch& branch, Term term, const Scope& scope, Candidates& found) const;

  std::vector<CompiledRule> compiled_;
  std::vector<Screen> screens_;  // one for each of those
  std::vector<const CompiledRule*> on_definitions_;
  Map<std::uint64_t, std::vector<const CompiledRule*>> by_trigger_;
  std::vector<const CompiledRule*> untriggered_;
  // Rules like `(f x)` stand outside the tree. Which of them a callee leaves is worked out once.
  std::vector<const CompiledRule*> on_any_call_;
  mutable Map<std::pair<const Function*, bool>, Candidates> by_callee_;
  std::deque<Branch> branches_;
  std::array<Branch*, 2 * (static_cast<std::size_t>(Kind::Meta) + 1)> roots_{};
};

// A hash of the kind of a term, and of its name or its literal value.
std::uint64_t head_of(Term term);

// Whether the term is of the kind, and calls the name, that the pattern starts with.
bool has_head(Term term, const Pattern& pattern);

}  // namespace rewrite
