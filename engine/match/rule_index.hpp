#pragma once

#include <array>
#include <deque>
#include <vector>

#include "match/scope.hpp"
#include "rule/compiled_rule.hpp"

namespace rewrite {

// A discrimination tree over directed rules, so that those whose heads differ from a term's cost nothing.
class RuleIndex {
 public:
  using Candidates = SmallVector<const CompiledRule*, 16>;

  void add(const CompiledRule& rule);

  // Whether any rule could match a node of this kind.
  bool has_rules_for(Kind kind, bool early) const { return root(kind, early) != nullptr; }
  // Adds the rules whose heads agree with the term's, in no order and perhaps more than once.
  void candidates(Term term, bool early, const Scope& scope, Candidates& found) const;
  // Rules like `(f x)` have no head, and stand outside the tree.
  const std::vector<const CompiledRule*>& on_any_call() const { return on_any_call_; }
  // Those of them that `admits` accepts, which is asked once for each function and body.
  template <class Admits>
  const Candidates& on_calls_of(const Function& callee, const Admits& admits) const {
    const auto [entry, is_new] = by_callee_.try_emplace({&callee, callee.body});
    for (const CompiledRule* rule :
         is_new ? Slice<const CompiledRule*>(on_any_call_) : Slice<const CompiledRule*>()) {
      if (admits(*rule)) entry->second.push_back(rule);
    }
    return entry->second;
  }

 private:
  // Which operand, of how many; 0 for any number.
  struct Step {
    std::uint32_t operand;
    std::uint32_t arity;
    friend bool operator==(Step, Step) = default;
  };
  using Path = std::vector<Step>;

  struct Branch {
    struct Test {
      Path path;
      Map<std::uint64_t, Branch*> by_head;
    };
    std::vector<const CompiledRule*> rules;
    std::vector<Test> tests;
  };

  using Branches = SmallVector<Branch*>;

  Branch* root(Kind kind, bool early) const {
    return roots_[static_cast<std::size_t>(kind) * 2 + (early ? 1 : 0)];
  }
  Branches descend(Branches branches, const Pattern& pattern, Path& path);
  void collect(const Branch& branch, Term term, const Scope& scope, Candidates& found) const;

  std::vector<const CompiledRule*> on_any_call_;
  mutable Map<std::pair<const Function*, Term>, Candidates> by_callee_;
  std::deque<Branch> branches_;
  std::array<Branch*, 2 * (static_cast<std::size_t>(Kind::Meta) + 1)> roots_{};
};

// A hash of the kind of a term, and of its name or its literal value.
std::uint64_t head_of(Term term);

// False only if the rule's guard would fail at this term.
bool may_pass(const OperandTest& test, Term term, const Scope& scope);

// Whether the term is of the kind, and calls the name, that the pattern starts with.
bool has_head(Term term, const Pattern& pattern);

}  // namespace rewrite
