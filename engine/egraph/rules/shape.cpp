#include "egraph/rules/shape.hpp"

#include <bit>

namespace rewrite::egraph {

SmallVector<Slot> ScopeTest::slots() const {
  SmallVector<Slot> read;
  for (const Binder& binder : binders) read.push_back(binder.level);
  if (subject != no_class) read.push_back(subject);
  return read;
}

bool ScopeTest::holds(Slots slots, const TermGraph& graph, Tables& tables) const {
  Level lowest = UINT32_MAX;
  bool is_visible = false;
  for (const auto& [slot, forbidden] : binders) {
    const Level level = graph.level_at(slots[slot]);
    is_visible = level < lowest;
    lowest = std::min(lowest, level);
    for (std::uint64_t rest = is_visible ? forbidden : 0; rest != 0; rest &= rest - 1) {
      if (tables.free(slots[subject]).uses(id_of(level, static_cast<unsigned>(std::countr_zero(rest)))).any)
        return false;
    }
  }
  return subject != no_class || is_visible;
}

Term make_body(Graph& terms, Term slot, Slice<Term> values) {
  static const Symbol name("$body");
  Terms operands{slot};
  operands.insert(operands.end(), values.begin(), values.end());
  return terms.meta(name, slot.type(), operands);
}

}  // namespace rewrite::egraph
