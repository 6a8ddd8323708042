#pragma once

#include <vector>

#include "match/pair_rule.hpp"
#include "match/rule_index.hpp"

namespace rewrite {

// Rules compiled for matching. Where several match, the first in the list wins.
class RuleSet {
 public:
  explicit RuleSet(const std::vector<const Rule*>& rules);
  RuleSet(const RuleSet&) = delete;
  RuleSet(RuleSet&&) = default;
  RuleSet& operator=(const RuleSet&) = delete;
  RuleSet& operator=(RuleSet&&) = default;
  ~RuleSet() = default;

  // In order. An equiv is here once for each direction that it can be applied in.
  const std::vector<CompiledRule>& compiled() const { return compiled_; }
  const std::vector<const CompiledRule*>& on_definitions() const { return on_definitions_; }
  const std::vector<PairRule>& on_pairs() const { return on_pairs_; }
  // The other directed rules.
  const RuleIndex& index() const { return index_; }
  // The `infer`s and `cost`s, in order. They are not among compiled().
  const std::vector<CompiledRule>& computing() const { return computing_; }
  bool has(Rule::Purpose purpose) const { return purposes_.contains(purpose); }
  const RuleIndex& infers() const { return infers_; }

  // For saturation, whatever their purpose. A rule's trigger is the rarest of the names and literals that it
  // needs, so an e-graph can ignore the rule until it holds a node with that head.
  Slice<const CompiledRule*> triggered_by(Term term) const;
  Slice<const CompiledRule*> untriggered() const { return untriggered_; }

 private:
  void index_triggers(const std::vector<CompiledRule>& rules);

  std::vector<CompiledRule> compiled_;
  std::vector<const CompiledRule*> on_definitions_;
  std::vector<PairRule> on_pairs_;
  RuleIndex index_;
  std::vector<CompiledRule> computing_;
  Set<Rule::Purpose> purposes_;
  RuleIndex infers_;
  Map<std::uint64_t, std::vector<const CompiledRule*>> by_trigger_;
  std::vector<const CompiledRule*> untriggered_;
};

}  // namespace rewrite
