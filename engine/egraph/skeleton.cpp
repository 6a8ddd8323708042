#include "egraph/skeleton.hpp"

#include <algorithm>

#include "match/rule_set.hpp"

namespace rewrite::egraph {
namespace {

using Sort = Pattern::Sort;

// The patterns that stand for a node's operands.
Slice<Pattern> operand_patterns(const Pattern& pattern, Term model) {
  if (pattern.sort == Sort::Component) return Slice<Pattern>(pattern.operands).subspan(1);
  if (!model.is(Kind::Call) || pattern.operands.size() != 1 || model.operands().size() == 1)
    return pattern.operands;
  const Pattern& only = without_names(pattern.operands[0]);
  return only.sort == Sort::Node && only.source.is(Kind::Tuple) ? only.operands : pattern.operands;
}

// The pattern for one of `arity` operands. Null where that depends on how sequences are divided.
const Pattern* pattern_at(Slice<Pattern> patterns, std::size_t index, std::size_t arity) {
  const auto repeats = std::ranges::count(patterns, Sort::Repeat, &Pattern::sort);
  if (repeats == 0) return patterns.size() == arity ? &patterns[index] : nullptr;
  if (repeats > 1 || arity + 1 < patterns.size()) return nullptr;
  const auto before =
      static_cast<std::size_t>(std::ranges::find(patterns, Sort::Repeat, &Pattern::sort) - patterns.begin());
  if (index < before) return &patterns[index];
  const std::size_t from_end = arity - index;
  return from_end < patterns.size() - before ? &patterns[patterns.size() - from_end] : nullptr;
}

}  // namespace

bool is_hole(const Pattern& pattern) {
  const Sort sort = without_names(pattern).sort;
  return sort != Sort::Node && sort != Sort::NamedCall && sort != Sort::Component;
}

void Skeleton::for_each(const Pattern& pattern, ClassId id, const Node& node, const Visit& visit) {
  visit_ = &visit;
  const Goal root{&pattern, id};
  is_hole(pattern) ? solve_with_hole(root) : solve_with_node(root, node);
}

Term Skeleton::shallow(ClassId id, const Node& node) {
  SmallVector<Witnesses::Id> operands;
  for (const ClassId operand : witnesses_.operands_of(node)) operands.push_back(witnesses_.abridged(operand));
  return witnesses_[witnesses_.make(id, node.op, operands)];
}

bool Skeleton::solve() {
  if (goals_.empty()) return offer();
  const Goal goal = goals_.back();
  goals_.pop_back();
  bool goes_on = true;
  if (goal.pattern == nullptr || is_hole(*goal.pattern)) {
    goes_on = contradicts_earlier(goal) || solve_with_hole(goal);
  } else {
    for (const ClassIndex::Entry& entry : index_.entries(goal.id)) {
      const Term model = vocabulary_[entry.node.op].term;
      if (goes_on && model && has_head(model, *goal.pattern)) goes_on = solve_with_node(goal, entry.node);
    }
  }
  goals_.push_back(goal);
  return goes_on;
}

bool Skeleton::solve_with_node(const Goal& goal, const Node& node) {
  const Term model = vocabulary_[node.op].term;
  const Slice<Pattern> patterns = operand_patterns(without_names(*goal.pattern), model);
  const SmallVector<ClassId> operands = witnesses_.operands_of(node);
  const std::size_t other_goals = goals_.size();
  for (std::size_t i = operands.size(); i-- > 0;) {
    const bool is_bound = goal.is_under_binder || (!model.binders().empty() && i >= model.strict_count());
    goals_.push_back({pattern_at(patterns, i, operands.size()), operands[i], is_bound});
  }
  decisions_.push_back({goal, node});
  const bool goes_on = solve();
  decisions_.pop_back();
  goals_.resize(other_goals);
  return goes_on;
}

bool Skeleton::solve_with_hole(const Goal& goal) {
  decisions_.push_back({goal, {}});
  const bool goes_on = solve();
  decisions_.pop_back();
  return goes_on;
}

// A variable that occurs twice matches one class. Functions may be equal up to renaming without that.
bool Skeleton::contradicts_earlier(const Goal& goal) const {
  const auto slot_of = [](const Goal& each) {
    const bool is_plain = each.pattern != nullptr && each.pattern->sort == Sort::Capture;
    return is_plain && !each.pattern->source.type().holds_function() ? each.pattern->slot : -1;
  };
  const int slot = slot_of(goal);
  return slot >= 0 && std::ranges::any_of(decisions_, [&](const Decision& earlier) {
           return slot_of(earlier.goal) == slot && earlier.goal.id != goal.id;
         });
}

bool Skeleton::offer() {
  holes_.clear();
  is_too_large_ = false;
  std::size_t next = 0;
  const Witnesses::Id term = assemble(next);
  return is_too_large_ || (*visit_)({term, holes_});
}

// Under a binder the rule may substitute in a hole, or ask what it depends on, so it is given whole.
Witnesses::Id Skeleton::assemble(std::size_t& next) {
  const auto& [goal, node] = decisions_[next++];
  if (node.op == no_operator) {
    const Witnesses::Id hole = goal.is_under_binder ? witnesses_.of(goal.id) : witnesses_.abridged(goal.id);
    holes_.push_back(witnesses_[hole]);
    is_too_large_ = is_too_large_ || witnesses_[hole].size() > largest_walked_term;
    return hole;
  }
  SmallVector<Witnesses::Id> operands;
  while (operands.size() < vocabulary_[node.op].arity()) operands.push_back(assemble(next));
  return witnesses_.make(goal.id, node.op, operands);
}

}  // namespace rewrite::egraph
