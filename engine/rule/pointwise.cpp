#include "rule/pointwise.hpp"

#include <algorithm>

#include "ir/function.hpp"
#include "ir/graph.hpp"

namespace rewrite {
namespace {

// Whether different values of `counter`, or of that component of it, give different values of `index`.
bool tells_apart(Term index, Term counter, std::size_t component, Term body) {
  if (index == counter) return true;
  if (index.is(Kind::Get)) return index[0] == counter && index.component() == component;
  const auto in_operand = [&](Term operand) { return tells_apart(operand, counter, component, body); };
  if (index.is(Kind::Tuple)) return std::ranges::any_of(index.operands(), in_operand);

  const Primitive primitive = index.primitive();
  if ((primitive != Primitive::Add && primitive != Primitive::Sub) || index.operands().size() != 2)
    return false;
  const auto is_invariant = [&](Term term) {
    return !term.free_variables().any_of([&](VariableId id) { return !body.free_variables().uses(id).any; });
  };
  return (in_operand(index[0]) && is_invariant(index[1])) || (in_operand(index[1]) && is_invariant(index[0]));
}

bool counts_indices(Term call) {
  return (call.is(Kind::Call) || call.is(Kind::Stage)) && call.callee().declaration->each_index;
}

}  // namespace

bool reads_pointwise(Term body, Term tensor) {
  if (const Uses uses = body.uses(tensor); !uses.any || uses.several) return false;
  Terms counters;
  Term parent;
  for (Term term = body; term != tensor;) {
    const Term inner =
        *std::ranges::find_if(term.operands(), [&](Term operand) { return operand.uses(tensor).any; });
    if (term.is(Kind::Loop) && inner == term.body()) return false;
    if (term.is(Kind::Lambda)) {
      if (!parent || !counts_indices(parent) || term != parent.body()) return false;
      counters.insert(counters.end(), term.binders().begin(), term.binders().end());
    }
    parent = std::exchange(term, inner);
  }
  if (!parent || parent.primitive() != Primitive::Index || parent.operands().size() != 2) return false;
  return std::ranges::all_of(counters, [&](Term counter) {
    for (std::size_t component = 0; component < std::max<std::size_t>(counter.type().size(), 1);
         ++component) {
      if (!tells_apart(parent[0], counter, component, body)) return false;
    }
    return true;
  });
}

}  // namespace rewrite
