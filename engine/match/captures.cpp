// The half of the Matcher that gives a rule's variables their values.
#include <algorithm>

#include "ir/asserts.hpp"
#include "ir/substitute.hpp"
#include "match/matcher.hpp"

namespace rewrite {
namespace {

using Sort = Pattern::Sort;
using Cause = Miss::Cause;

bool has_any_effect(Term term) { return !term.is_pure() || has_any(term.latent(), impure_traits); }

bool reads_tensor(Term term) { return term.free_variables().any_of(holds_tensor); }

std::uint32_t size_of(const std::vector<Term>& terms) { return static_cast<std::uint32_t>(terms.size()); }

}  // namespace

void Matcher::bind(const PatternBinder& binder, Slice<Term> variables, Place place) {
  match.binders[static_cast<std::size_t>(binder.index)] = {
      size_of(match.variables), static_cast<std::uint32_t>(variables.size()),
      !binder.is_sequence && variables.size() != 1, !place.owner};
  match.variables.insert(match.variables.end(), variables.begin(), variables.end());
  match.bound_variables.insert(match.bound_variables.end(), variables.begin(), variables.end());
}

bool Matcher::bound(const Pattern& pattern, Term term) {
  const auto index = static_cast<std::size_t>(pattern.slot);
  const Slice<Term> variables = match.variables_of(match.binders[index]);
  bool same = false;
  if (match.binders[index].packed) {
    same = term.is(Kind::Tuple) && std::ranges::equal(term.operands(), variables);
  } else {
    const std::size_t element = match.rule->binders[index].is_sequence ? repetition_ : 0;
    if (term.is(Kind::Get) && term[0].is(Kind::Tuple) && is_trivial(term)) term = term[0][term.component()];
    same = element < variables.size() && variables[element] == term;
  }
  return same || missed(Cause::Shape, &pattern, term);
}

// The lets that the pattern went past inside a region go with the one capture that needs them.
Term Matcher::with_inner_lets(Term term, Place place) {
  for (int index = place.lets; index >= 0;) {
    Match::Peeled& peeled = match.peeled[static_cast<std::size_t>(index)];
    const Term wrapped = wrap_like(graph_, peeled, term);
    if (wrapped != term && std::exchange(peeled.taken, true)) return {};
    term = wrapped;
    index = peeled.outer;
  }
  return term;
}

bool Matcher::capture(const Pattern& pattern, Term term, Place place) {
  if (term.is(Kind::Variable)) {
    if (const Term value = scope_.resolve(term); value.is(Kind::Literal)) term = value;
  }
  // The work of making a function stays outside, wherever the function goes.
  if (place.strict && term.type().is(TypeKind::Lam) && !term.is_atom()) term = look(pattern, term, place);
  const RuleParameter& parameter = match.rule->rule->parameters[static_cast<std::size_t>(pattern.slot)];
  const bool deferred = parameter.is_sequence && parameter.type.is_generic();
  if (!deferred && !has_type(parameter.type, term.type(), &pattern, term)) return false;

  const Term whole = pattern.sort == Sort::As ? term : with_inner_lets(term, place);
  const auto is_used = [&](Term variable) { return whole.uses(variable).any; };
  const bool escapes = !whole || std::ranges::any_of(match.bound_variables, is_used) ||
                       (pattern.sort == Sort::As && place.lets >= 0);
  // A name that only the guard uses goes nowhere.
  const bool stays =
      pattern.sort == Sort::As && !match.rule->uses[static_cast<std::size_t>(pattern.slot)].named;
  if (escapes && !stays) return missed(Cause::Dependence, &pattern, term);
  return record(pattern, {whole, place.owner, place.shared, place.strict, pattern.sort});
}

bool Matcher::abstraction(const Pattern& pattern, Term term, Place place) {
  Term body = with_inner_lets(term, place);
  if (!body) return missed(Cause::Dependence, &pattern, term);

  Terms holes;
  bool has_sequence = false;
  for (const Pattern& operand : pattern.operands) {
    has_sequence |= operand.sort == Sort::Repeat;
    const Match::Binder& binder = match.binders[static_cast<std::size_t>(
        (operand.sort == Sort::Repeat ? operand.operands[0] : operand).slot)];
    const Slice<Term> variables = match.variables_of(binder);
    if (!binder.packed || pattern.operands.size() == 1) {
      holes.insert(holes.end(), variables.begin(), variables.end());
      continue;
    }
    holes.push_back(graph_.variable(operand.source.name(), Type::tuple(types_of(variables))));
    body = bind_argument(graph_, body, variables, {holes.back()});
  }
  for (const Term variable : match.bound_variables) {
    if (std::ranges::find(holes, variable) == holes.end() && body.uses(variable).any)
      return missed(Cause::Dependence, &pattern, term);
  }

  const RuleParameter& parameter = match.rule->rule->parameters[static_cast<std::size_t>(pattern.slot)];
  if (parameter.type.is(TypeKind::Lam) && !parameter.is_sequence) {
    const Type wanted = parameter.type[0];
    const Type argument = has_sequence && wanted.is(TypeKind::Tuple) ? Type::tuple(types_of(holes))
                                                                     : Type::argument_of(types_of(holes));
    if (!has_type(wanted, argument, &pattern, term) ||
        !has_type(parameter.type[1], body.type(), &pattern, term))
      return false;
  }
  const std::uint32_t first = size_of(match.variables);
  match.variables.insert(match.variables.end(), holes.begin(), holes.end());
  return record(pattern, {body, place.owner, place.shared, false, Sort::Abstraction, first,
                          static_cast<std::uint32_t>(holes.size())});
}

bool Matcher::named_call(const Pattern& pattern, Term term, Place place) {
  if (!term.is(Kind::Call)) return missed(Cause::Shape, &pattern, term);
  const bool variadic = term.callee().declaration->variadic;
  const auto is_repeat = [](const Pattern& operand) { return operand.sort == Sort::Repeat; };
  if (variadic && std::ranges::none_of(pattern.operands, is_repeat))
    return missed(Cause::Shape, &pattern, term);
  if (!record(pattern, {term, place.owner, place.shared, place.strict, Sort::NamedCall})) return false;
  if (!accepts_function_(pattern.slot)) return false;

  const Function& callee = term.callee();
  const RuleParameter& parameter = match.rule->rule->parameters[static_cast<std::size_t>(pattern.slot)];
  if (parameter.type.is(TypeKind::Lam) && !parameter.is_sequence) {
    if (!has_type(parameter.type[0], callee.argument, &pattern, term)) return false;
    if (!has_type(parameter.type[1], callee.result, &pattern, term)) return false;
  }
  return arguments(pattern.operands, term.operands(), place, variadic) ||
         missed(Cause::Shape, &pattern, term);
}

bool Matcher::record(const Pattern& pattern, Captured captured) {
  const auto index = static_cast<std::size_t>(pattern.slot);
  const Rule& rule = *match.rule->rule;
  if (!rule.moves_effects && !in_guard_ && has_any_effect(captured.term))
    return missed(Cause::Effect, &pattern, captured.term);

  // What cannot be named in its let is run later, and a read that follows an update forces a copy.
  const bool is_delayed = captured.owner && captured.sort != Sort::NamedCall &&
                          match.rule->uses[index].placed && !in_guard_ &&
                          (!captured.strict || captured.term.type().holds_function());
  if (is_delayed && scope_.find(captured.owner)->overwritten && reads_tensor(captured.term)) {
    return missed(Cause::Effect, &pattern, captured.term);
  }

  if (is_delayed && scope_.find(captured.owner)->ahead_of_effect &&
      has_any(captured.term.traits() | captured.term.latent(), Traits::Asserts)) {
    return missed(Cause::Effect, &pattern, captured.term);
  }

  Match::Slot& slot = match.slots[index];
  const bool is_sequence = rule.parameters[index].is_sequence;
  if (!slot.bound) {
    if (!keeps_asserts(pattern, captured, pattern.slot)) return false;
    slot.elements.push_back(captured);
    slot.bound = !is_sequence;
    return is_sequence ? captured.sort != Sort::NamedCall : true;
  }
  const std::size_t element = is_sequence ? repetition_ : 0;
  if (element < slot.elements.size() && repeats(slot.elements[element], captured))
    return slot.elements[element].strict || !captured.strict || keeps_asserts(pattern, captured, -1);
  return missed(Cause::Shape, &pattern, captured.term);
}

// Notes an operand for the Applier to keep. A region cannot be run apart from its node, so a rule that would
// drop one with an assert does not match, unless its author answers for it by `:effects`.
bool Matcher::keeps_asserts(const Pattern& pattern, const Captured& captured, int slot) {
  if (in_guard_ || captured.owner || captured.sort == Sort::NamedCall || !must_run(captured.term))
    return true;
  const auto index = static_cast<std::size_t>(slot);
  const bool is_placed = slot >= 0 && match.rule->uses[index].placed;
  if (captured.sort == Sort::As && !is_placed) return true;  // its parts have been noted
  if (!captured.strict)
    return is_placed || match.rule->rule->moves_effects || missed(Cause::Effect, &pattern, captured.term);
  if (captured.term.is_pure()) {
    match.checked.push_back(
        {captured.term, slot, slot >= 0 ? match.slots[index].elements.size() : 0, match.peeled.size()});
  }
  return true;
}

bool Matcher::repeats(const Captured& earlier, const Captured& later) {
  if (earlier.sort == Sort::NamedCall || later.sort == Sort::NamedCall) {
    return earlier.sort == later.sort && &earlier.term.callee() == &later.term.callee();
  }
  const auto value = [&](const Captured& each) {
    return each.sort == Sort::Abstraction ? graph_.lambda(match.holes(each), each.term) : each.term;
  };
  return earlier.term == later.term && earlier.hole_count == 0 ? true
                                                               : scope_.same(value(earlier), value(later));
}

// Closes the sequences under a `...`, and checks the lengths of those that were known before.
bool Matcher::finish_sequences(const Pattern& pattern, std::size_t count) {
  const auto index = static_cast<std::size_t>(pattern.slot);
  if (pattern.sort == Sort::Bound)
    return !match.rule->binders[index].is_sequence || match.binders[index].count == count;
  if (pattern.slot >= 0 && match.rule->rule->parameters[index].is_sequence) {
    match.slots[index].bound = true;
    if (match.slots[index].elements.size() != count) return false;
  }
  return std::ranges::all_of(pattern.operands, [&](const Pattern& inner) {
    return inner.sort == Sort::Repeat || finish_sequences(inner, count);
  });
}

// A term that always jumps has any type.
bool Matcher::has_type(Type wanted, Type found, const Pattern* pattern, Term term) {
  return found.is(TypeKind::Never) || rewrite::match(wanted, found, match.types) ||
         missed_type(wanted, found, pattern, term);
}

bool Matcher::missed_type(Type wanted, Type found, const Pattern* pattern, Term term) {
  const bool is_furthest = explains && progress_ > miss.progress;
  missed(Cause::Type, pattern, term);
  if (is_furthest && wanted != found)
    miss.detail = fmt::format("{} is not {}", to_string(found), to_string(substitute(wanted, match.types)));
  return false;
}

bool Matcher::has_types(Type each, Slice<Type> found) {
  return has_type(Type::tuple({Type::make(TypeKind::Repeat, {each})}), Type::tuple(found), nullptr,
                  match.root);
}

// Sequences come last, because a type variable that something else has bound is the same for every element.
bool Matcher::types_agree() {
  const Rule& rule = *match.rule->rule;
  for (std::size_t slot = 0; slot < rule.parameters.size(); ++slot) {
    const RuleParameter& parameter = rule.parameters[slot];
    if (!parameter.is_sequence || !parameter.type.is_generic() || !match.slots[slot].bound) continue;
    SmallVector<Type> types;
    for (const Captured& each : match.slots[slot].elements) {
      const bool is_body = each.sort == Sort::Abstraction;
      types.push_back(is_body ? Type::lam(Type::argument_of(types_of(match.holes(each))), each.term.type())
                              : each.term.type());
    }
    if (!has_types(parameter.type, types)) return false;
  }

  ++progress_;
  for (const auto& [variable, type] : match.types) {
    if (!type.holds_function()) continue;
    const auto constraint = std::ranges::find(rule.constraints, variable, &TypeConstraint::variable);
    if (constraint != rule.constraints.end() && constraint->any) continue;
    missed(Cause::Type, nullptr, match.root);
    if (explains)
      miss.detail =
          fmt::format("{0} would hold a function, which needs (forall (Any {0}) ...)", variable.text());
    return false;
  }
  if (satisfies(match.types, rule.constraints)) return true;
  missed(Cause::Type, nullptr, match.root);
  if (explains) miss.detail = "a type is not in its typeset";
  return false;
}

}  // namespace rewrite
