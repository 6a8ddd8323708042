#include "match/rule_set.hpp"

#include <algorithm>

namespace rewrite {
namespace {

// The names and literals that stand in every match of a pattern.
void add_needed_heads(const Pattern& pattern, SmallVector<std::uint64_t>& heads) {
  if (pattern.sort == Pattern::Sort::Repeat || pattern.sort == Pattern::Sort::Component ||
      pattern.sort == Pattern::Sort::Form)
    return;
  const Term source = pattern.source;
  if (pattern.sort == Pattern::Sort::Node &&
      (source.is(Kind::Call) || source.is(Kind::Stage) || source.is(Kind::Literal))) {
    heads.push_back(head_of(source));
  }
  for (const Pattern& operand : pattern.operands) add_needed_heads(operand, heads);
}

}  // namespace

RuleSet::RuleSet(const std::vector<const Rule*>& rules) {
  for (const Rule* rule : rules) {
    purposes_.insert(rule->purpose);
    if (rule->purpose != Rule::Purpose::Rewrite) {
      computing_.push_back(compile(*rule, false));
      continue;
    }
    if (can_rewrite(*rule, rule->left, rule->right)) compiled_.push_back(compile(*rule, false));
    if (rule->is_equivalence && can_rewrite(*rule, rule->right, rule->left))
      compiled_.push_back(compile(*rule, true));
  }
  for (const CompiledRule& each : compiled_) {
    if (each.rule->on_definition) {
      on_definitions_.push_back(&each);
    } else if (each.rule->apart) {
      on_pairs_.emplace_back(each);
    } else if (!each.rule->saturates) {
      index_.add(each);
    }
  }
  for (const CompiledRule& each : computing_) {
    if (each.rule->purpose == Rule::Purpose::Infer) infers_.add(each);
  }
  index_triggers(compiled_);
  index_triggers(computing_);
}

void RuleSet::index_triggers(const std::vector<CompiledRule>& rules) {
  std::vector<SmallVector<std::uint64_t>> needs(rules.size());
  Map<std::uint64_t, std::size_t> demand;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    add_needed_heads(rules[i].left, needs[i]);
    for (const std::uint64_t head : needs[i]) ++demand[head];
  }
  for (std::size_t i = 0; i < rules.size(); ++i) {
    const bool looks =
        looks_around(rules[i].left) || std::ranges::any_of(rules[i].guard_patterns, looks_around);
    if (rules[i].rule->on_definition || looks) continue;
    const auto rarest =
        std::ranges::min_element(needs[i], {}, [&](std::uint64_t head) { return demand[head]; });
    (rarest != needs[i].end() ? by_trigger_[*rarest] : untriggered_).push_back(&rules[i]);
  }
}

Slice<const CompiledRule*> RuleSet::triggered_by(Term term) const {
  const auto found = by_trigger_.find(head_of(term));
  return found != by_trigger_.end() ? found->second : Slice<const CompiledRule*>();
}

}  // namespace rewrite
