#include "emit/ownership.hpp"

#include <algorithm>

namespace rewrite::emitter {

Place place_of(Term term) {
  if (term.is(Kind::Variable)) return {term};
  const bool indexes = term.primitive() == Primitive::Index && term.operands().size() == 2;
  if (!indexes && !term.is(Kind::Get)) return {};
  Place place = place_of(term.body());
  place.indexed |= indexes;
  if (!place.indexed) place.path.push_back(term.component());
  return place;
}

bool keeps_operand(Primitive primitive, std::size_t index, std::size_t count) {
  switch (primitive) {
    case Primitive::Set: return index + 2 >= count;
    case Primitive::Push:
    case Primitive::Extend:
    case Primitive::VecInit:
    case Primitive::Some:
    case Primitive::OrElse: return true;
    default: return false;
  }
}

Ownership::Ownership(const Convention& convention, const Definitions& definitions)
    : convention_(convention), definitions_(definitions) {
  for (const auto& [function, lambda] : definitions) visit(lambda, true);
}

bool Ownership::may_be_set(Type type) const {
  if (set_types_.empty() || !type.holds_tensor() || type.holds_function()) return false;
  if (const auto known = may_be_set_.find(type); known != may_be_set_.end()) return known->second;
  const bool result = set_types_.contains(type) ||
                      std::ranges::any_of(type.operands(), [&](Type part) { return may_be_set(part); });
  return may_be_set_[type] = result;
}

void Ownership::visit(Term term, bool kept) {
  kept = kept && term.type().holds_tensor();
  switch (term.kind()) {
    case Kind::Variable:
      if (kept) keep(term);
      return;
    case Kind::Get: return visit(term[0], kept);
    case Kind::Call: return visit_call(term);
    case Kind::Let: flow(term[0], term.binders()[0]); return visit(term[1], true);
    default:
      for (const Term operand : term.operands()) visit(operand, true);
  }
}

void Ownership::visit_call(Term call) {
  const Terms operands = convention_.arguments(call);
  const auto defined = definitions_.find(&call.callee());
  if (call.primitive() == Primitive::Set) set_types_.insert(call.type());
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (defined != definitions_.end()) {
      flow(operands[i], defined->second.binders()[i]);
    } else {
      visit(operands[i], keeps_operand(call.primitive(), i, operands.size()));
    }
  }
}

void Ownership::flow(Term value, Term variable) {
  visit(value, is_kept(variable));
  const Place place = place_of(value);
  if (place.variable && !place.indexed && value.type().holds_tensor())
    sources_[variable].push_back(place.variable);
}

void Ownership::keep(Term variable) {
  if (variable.type().holds_function() || !kept_.insert(variable).second) return;
  if (const auto found = sources_.find(variable); found != sources_.end()) {
    for (const Term source : found->second) keep(source);
  }
}

}  // namespace rewrite::emitter
