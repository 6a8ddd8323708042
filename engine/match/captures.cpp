// The part of the Matcher that gives a rule's variables their values.
#include <fmt/format.h>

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

// Whether it is like `(Tuple 'a ... 'b ...)`, which only the sequences themselves can divide.
bool has_several_repeats(Type argument) {
  return argument.is(TypeKind::Tuple) && std::ranges::count(argument.operands(), true, &Type::is_repeat) > 1;
}

// Of an operand of an Abstraction.
int binder_of(const Pattern& operand) {
  return (operand.sort == Sort::Repeat ? operand.operands[0] : operand).slot;
}

}  // namespace

Captured Matcher::captured(Term term, Place place, Pattern::Sort sort) {
  return {term, place.owner, place.shared, place.strict, sort, place.inside != nullptr};
}

// Null if it has no value yet, here or in a match that this one is within.
const Match::Slot* Matcher::bound_slot(int slot) const {
  if (const Match::Slot* outer = outer_ != nullptr ? outer_->bound_slot(slot) : nullptr) return outer;
  return match.slot(slot).bound ? &match.slot(slot) : nullptr;
}

void Matcher::bind(const PatternBinder& binder, Slice<Term> variables, Term owner, Place place) {
  match.binders[static_cast<std::size_t>(binder.index)] = {variables,
                                                           !binder.is_sequence && variables.size() != 1,
                                                           !place.owner && place.inside == nullptr, owner};
  bound_binders_.push_back(binder.index);
}

bool Matcher::bound(const Pattern& pattern, Term term, Place place) {
  const auto index = static_cast<std::size_t>(pattern.slot);
  const Match::Binder& binder = match.binders[index];
  const std::size_t element = match.rule->binders[index].is_sequence ? repetition_ : 0;
  if (!binder.packed && element >= binder.variables.size()) return missed(Cause::Shape, &pattern, term);
  return is_bound(pattern, term, place,
                  binder.packed ? binder.variables : binder.variables.subspan(element, 1), binder.packed);
}

bool Matcher::is_bound(const Pattern& pattern, Term term, Place place, Slice<Term> variables, bool packed) {
  // A variable of the pattern stands for itself, whatever a let says that it is.
  if (packed || term != variables[0]) term = look(pattern, term, place);
  if (term.is(Kind::Get) && term[0].is(Kind::Tuple) && is_trivial(term)) term = term[0][term.component()];
  const bool same =
      packed ? term.is(Kind::Tuple) && std::ranges::equal(term.operands(), variables) : term == variables[0];
  return same || missed(Cause::Shape, &pattern, term);
}

// Other than those that the operands of an Abstraction name.
bool Matcher::depends_on_binders(Term term, Slice<Pattern> except, Place place) const {
  const auto is_bound_on_the_way = [&](VariableId id) {
    const auto is_hole = [&](const Pattern& operand) {
      return std::ranges::count(match.binders[static_cast<std::size_t>(binder_of(operand))].variables, id,
                                &Term::id) > 0;
    };
    return !place.within.free_variables().uses(id).any && std::ranges::none_of(except, is_hole);
  };
  if (place.within && term.free_variables().any_of(is_bound_on_the_way)) return true;
  return std::ranges::any_of(bound_binders_, [&](int index) {
    const auto names = [&](const Pattern& operand) { return binder_of(operand) == index; };
    const auto is_used = [&](Term variable) { return term.uses(variable).any; };
    return std::ranges::none_of(except, names) &&
           std::ranges::any_of(match.binders[static_cast<std::size_t>(index)].variables, is_used);
  });
}

// The lets that the pattern went past inside a region go with the one capture that needs them.
Term Matcher::with_inner_lets(Term term, Place place) {
  for (int index = place.lets; index >= 0;) {
    Trail::Peeled& peeled = trail.peeled[static_cast<std::size_t>(index)];
    const Term wrapped = peeled.around(graph_, term);
    if (wrapped != term && std::exchange(peeled.taken, true)) return {};
    term = wrapped;
    index = peeled.outer;
  }
  return term;
}

bool Matcher::capture(const Pattern& pattern, Term term, Place place) {
  // What is only looked at is taken as it is written, so that `$replace` can find it.
  if (term.is(Kind::Variable) && place.inside == nullptr) {
    if (const Term value = scope_.resolve(term); value.is(Kind::Literal)) term = value;
  }
  // The work of making a function stays outside, wherever the function goes.
  if (place.strict && term.type().is(TypeKind::Lam) && !term.is_atom()) term = look(pattern, term, place);
  const RuleParameter& parameter = match.parameter(pattern.slot);
  const bool deferred = parameter.is_sequence && parameter.type.is_generic();
  if (!deferred && !has_type(parameter.type, term.type(), &pattern, term)) return false;

  // A name that only the guard uses goes nowhere.
  if (pattern.sort != Sort::As || match.use(pattern.slot).named) {
    const Term whole = pattern.sort != Sort::As ? with_inner_lets(term, place)
                       : place.lets < 0         ? term
                                                : Term();
    if (!whole || (!place.strict && depends_on_binders(whole, {}, place)))
      return missed(Cause::Dependence, &pattern, term);
    term = taken(pattern, whole, {});
    if (!term) return false;
  }
  return record(pattern, captured(term, place, pattern.sort));
}

bool Matcher::abstraction(const Pattern& pattern, Term term, Place place) {
  Term body = with_inner_lets(term, place);
  if (!body || depends_on_binders(body, pattern.operands, place))
    return missed(Cause::Dependence, &pattern, term);
  std::span<const Term> holes = holes_of(pattern);
  body = taken(pattern, body, holes);

  // Among several operands, one that stands for a tuple of parameters is one hole.
  const auto is_packed = [&](const Pattern& each) {
    return match.binders[static_cast<std::size_t>(binder_of(each))].packed;
  };
  if (pattern.operands.size() > 1 && std::ranges::any_of(pattern.operands, is_packed)) {
    Terms& own = lists_.emplace_back();
    for (const Pattern& operand : pattern.operands) {
      const Slice<Term> variables = match.binders[static_cast<std::size_t>(binder_of(operand))].variables;
      if (is_packed(operand)) {
        own.push_back(graph_.variable(operand.source.name(), Type::tuple(types_of(variables))));
        body = bind_argument(graph_, body, variables, {own.back()});
      } else {
        own.insert(own.end(), variables.begin(), variables.end());
      }
    }
    holes = Slice<Term>(own);
  }

  if (postpones_) {
    postponed_.push_back({&pattern, holes, place, body});
  } else if (!has_body_type(pattern, holes, body)) {
    return false;
  }
  return record(pattern, {.term = body,
                          .owner = place.owner,
                          .shared = place.shared,
                          .sort = Sort::Abstraction,
                          .is_seen = place.inside != nullptr,
                          .holes = holes});
}

std::span<const Term> Matcher::holes_of(const Pattern& abstraction) {
  const auto variables_of = [&](const Pattern& each) {
    return match.binders[static_cast<std::size_t>(binder_of(each))].variables;
  };
  std::span<const Term> stretch;
  const bool is_stretch = std::ranges::all_of(abstraction.operands, [&](const Pattern& operand) {
    const std::span<const Term> next = variables_of(operand);
    if (!stretch.empty() && !next.empty() && stretch.data() + stretch.size() != next.data()) return false;
    stretch = {stretch.empty() ? next.data() : stretch.data(), stretch.size() + next.size()};
    return true;
  });
  if (is_stretch) return stretch;
  Terms& holes = lists_.emplace_back();
  for (const Pattern& operand : abstraction.operands)
    std::ranges::copy(variables_of(operand), std::back_inserter(holes));
  return Slice<Term>(holes);
}

bool Matcher::has_body_type(const Pattern& abstraction, Slice<Term> holes, Term body) {
  const RuleParameter& parameter = match.parameter(abstraction.slot);
  if (!parameter.type.is(TypeKind::Lam) || parameter.is_sequence) return true;
  const Type wanted = parameter.type[0];
  if (has_several_repeats(wanted)) return has_type(parameter.type[1], body.type(), &abstraction, body);
  const bool is_list = wanted.is(TypeKind::Tuple) &&
                       std::ranges::count(abstraction.operands, Sort::Repeat, &Pattern::sort) > 0;
  const Type argument = is_list ? Type::tuple(types_of(holes)) : Type::argument_of(types_of(holes));
  return has_type(wanted, argument, &abstraction, body) &&
         has_type(parameter.type[1], body.type(), &abstraction, body);
}

bool Matcher::has_callee_type(const Pattern& pattern, Term call) {
  const RuleParameter& parameter = match.parameter(pattern.slot);
  if (!parameter.type.is(TypeKind::Lam) || parameter.is_sequence) return true;
  const Type argument = call.callee().argument;
  const bool is_list_of_one = parameter.type[0].is(TypeKind::Tuple) && parameter.type[0].has_repeat() &&
                              !argument.is(TypeKind::Tuple);
  return has_type(parameter.type[0], is_list_of_one ? Type::tuple({argument}) : argument, &pattern, call) &&
         has_type(parameter.type[1], call.callee().result, &pattern, call);
}

bool Matcher::named_call(const Pattern& pattern, Term term, Place place) {
  if (!term.is(Kind::Call)) return missed(Cause::Shape, &pattern, term);
  const bool variadic = term.callee().declaration->variadic;
  const auto is_repeat = [](const Pattern& operand) { return operand.sort == Sort::Repeat; };
  if (variadic && std::ranges::none_of(pattern.operands, is_repeat))
    return missed(Cause::Shape, &pattern, term);
  if (!record(pattern, captured(term, place, Sort::NamedCall))) return false;

  if (!has_callee_type(pattern, term)) return false;
  return arguments(pattern.operands, term.operands(), place, variadic) ||
         missed(Cause::Shape, &pattern, term);
}

bool Matcher::record(const Pattern& pattern, const Captured& captured) {
  if (outer_ == nullptr && !may_move(pattern, captured))
    return missed(Cause::Effect, &pattern, captured.term);
  const bool is_sequence = match.parameter(pattern.slot).is_sequence;
  Match::Slot& slot = match.slot(pattern.slot);
  const Match::Slot* known = bound_slot(pattern.slot);
  if (known == nullptr) {
    if (!keeps_asserts(pattern, captured, pattern.slot)) return false;
    slot.elements.push_back(captured);
    if (is_sequence) return !captured.is_function();
    slot.bound = true;
    bound_ |= slot_bit(pattern.slot);
    return ask_early();
  }
  const std::size_t element = is_sequence ? repetition_ : 0;
  if (element < known->elements.size() && repeats(known->elements[element], captured))
    return known->elements[element].strict || !captured.strict || keeps_asserts(pattern, captured, -1);
  return missed(Cause::Shape, &pattern, captured.term);
}

bool Matcher::may_move(const Pattern& pattern, const Captured& captured) {
  const Term term = captured.term;
  if (!match.rule->rule->moves_effects && has_any_effect(term)) return false;
  // What cannot be named in its let is run later, and a read that follows an update forces a copy.
  const bool is_delayed = captured.owner && !captured.is_function() && match.use(pattern.slot).placed &&
                          (!captured.strict || term.type().holds_function());
  if (!is_delayed) return true;
  const Scope::Definition& let = *scope_.find(captured.owner);
  return !(let.overwritten && reads_tensor(term)) &&
         !(let.ahead_of_effect && has_any(term.traits() | term.latent(), Traits::Asserts));
}

// Notes an operand for the Applier to keep. A region cannot be run apart from its node, so a rule that would
// drop one with an assert does not match, unless its author answers for it by `:effects`.
bool Matcher::keeps_asserts(const Pattern& pattern, const Captured& captured, int slot) {
  if (outer_ != nullptr || captured.owner || captured.is_seen || captured.sort == Sort::NamedCall ||
      !must_run(captured.term))
    return true;
  const auto index = static_cast<std::size_t>(slot);
  const bool is_placed = slot >= 0 && match.rule->uses[index].placed;
  if (captured.sort == Sort::As && !is_placed) return true;  // its parts have been noted
  if (!captured.strict)
    return is_placed || match.rule->rule->moves_effects || missed(Cause::Effect, &pattern, captured.term);
  if (captured.term.is_pure()) {
    trail.checked.push_back(
        {captured.term, slot, slot >= 0 ? match.slots[index].elements.size() : 0, trail.peeled.size()});
  }
  return true;
}

bool Matcher::repeats(const Captured& earlier, const Captured& later) {
  if (earlier.is_function() || later.is_function())
    return earlier.sort == later.sort && &earlier.term.callee() == &later.term.callee();
  const auto value = [&](const Captured& each) {
    return each.is_body() ? graph_.lambda(each.holes, each.term) : each.term;
  };
  return (earlier.term == later.term && earlier.holes.empty()) || scope_.same(value(earlier), value(later));
}

// Closes the sequences under a `...`, and checks the lengths of those that were known before.
bool Matcher::finish_sequences(const Pattern& pattern, std::size_t count) {
  const auto index = static_cast<std::size_t>(pattern.slot);
  if (pattern.sort == Sort::Bound)
    return !match.rule->binders[index].is_sequence || match.binders[index].variables.size() == count;
  if (pattern.slot >= 0 && match.rule->rule->parameters[index].is_sequence) {
    Match::Slot& slot = match.slots[index];
    const Match::Slot* known = bound_slot(pattern.slot);
    if ((known != nullptr ? *known : slot).elements.size() != count) return false;
    slot.bound = true;
    slot.length = count;
    bound_ |= slot_bit(pattern.slot);
    counted_ |= slot_bit(pattern.slot);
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

// Of a variable whose type could not be checked when it was matched.
bool Matcher::has_sequence_types(const RuleParameter& parameter, Slice<Captured> elements) {
  const Type type = parameter.type;
  const bool takes_list = type.is(TypeKind::Lam) && type[0].is(TypeKind::Tuple) && type[0].has_repeat() &&
                          std::ranges::all_of(elements, &Captured::is_body);
  SmallVector<Type> types;
  for (const Captured& each : elements) {
    const SmallVector<Type> holes = types_of(each.holes);
    if (takes_list && !has_type(type[0], Type::tuple(holes), nullptr, each.term)) return false;
    types.push_back(each.is_body() && !takes_list ? Type::lam(Type::argument_of(holes), each.term.type())
                                                  : each.term.type());
  }
  return !parameter.is_sequence || has_types(takes_list ? type[1] : type, types);
}

// Sequences come last, because a type variable that something else has bound is the same for every element.
// After them come the functions of several sequences.
bool Matcher::types_agree() {
  const Rule& rule = *match.rule->rule;
  for (const bool of_several : {false, true}) {
    for (std::size_t slot = 0; slot < rule.parameters.size(); ++slot) {
      const RuleParameter& parameter = rule.parameters[slot];
      const bool takes_several = parameter.type.is(TypeKind::Lam) && has_several_repeats(parameter.type[0]);
      if (takes_several != of_several || (!takes_several && !parameter.is_sequence)) continue;
      if (parameter.type.is_generic() && match.slots[slot].bound &&
          !has_sequence_types(parameter, match.slots[slot].elements))
        return false;
    }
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
