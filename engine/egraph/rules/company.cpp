#include "egraph/rules/company.hpp"

#include <algorithm>

#include "support/stack.hpp"

namespace rewrite::egraph {

bool Company::is_kept(const Query& query, Slots slots) {
  const auto matched = [&](Slot slot) {
    const auto atom = std::ranges::find(query.atoms, slot, &Query::Atom::owner);
    return atom->node.mapped([&](Slot operand) { return slots[operand]; });
  };
  return std::ranges::none_of(query.other_roots, [&](Slot other) {
    if (matched(other) == matched(Query::root)) return true;
    return source_.highest_level() > 0 && tables_.free(slots[other]).any_of([&](VariableId variable) {
      return offset_of(variable) != named_offset &&
             !share_binder(slots[Query::root], slots[other], level_of(variable));
    });
  });
}

bool Company::share_binder(ClassId one, ClassId other, Level level) {
  if (!binders_around_) {
    binders_around_.emplace();
    for (std::uint32_t i = 0; i < tables_.members().size(); ++i) {
      const Node node = tables_.members()[i].node;
      if (source_.vocabulary[node.op].role != Meaning::Role::Binder) continue;
      for (const ClassId operand : {node.second, node.third}) mark(operand, source_.level_at(node.first), i);
    }
  }
  auto first = binders_around_->find({one, level});
  auto second = binders_around_->find({other, level});
  if (first == binders_around_->end() || second == binders_around_->end()) return false;
  if (first->second.size() > second->second.size()) std::swap(first, second);
  return std::ranges::any_of(first->second, [&](std::uint32_t binder) {
    return std::ranges::binary_search(second->second, binder);
  });
}

// Of a class that does not depend on the binder only the witness counts: all terms stand under a zero.
void Company::mark(ClassId id, Level level, std::uint32_t binder) {
  if (id == no_class) return;
  auto& around = (*binders_around_)[{id, level}];
  if (!around.empty() && around.back() == binder) return;
  around.push_back(binder);
  check_stack();
  const auto mark_operands = [&](const Node& node) {
    if (source_.vocabulary[node.op].role == Meaning::Role::Binder && source_.level_at(node.first) <= level)
      return;
    for (const ClassId operand : node.operands()) mark(operand, level, binder);
  };
  if (!tables_.free(id).any_of([&](VariableId each) { return level_of(each) >= level; }))
    return mark_operands(tables_.witness(id).node);
  for (const ClassIndex::Entry& entry : index_.entries(id)) mark_operands(entry.node);
}

}  // namespace rewrite::egraph
