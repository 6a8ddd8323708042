// The part of the Applier that decides guards.
#include <algorithm>

#include "ir/asserts.hpp"
#include "ir/substitute.hpp"
#include "match/applier.hpp"
#include "match/loop_shape.hpp"
#include "match/pointwise.hpp"
#include "match/screen.hpp"

namespace rewrite {
namespace {

using Sort = Pattern::Sort;
using enum MetaOperator;

constexpr std::uint32_t largest_cheap_term = 7;
constexpr std::uint32_t largest_brief_term = 100;

// What running the term does and, if asked, what calling the functions in its value does.
Traits traits_of(const Captured& captured, bool with_calls) {
  if (captured.sort == Sort::NamedCall) return captured.term.callee().traits;
  const Term term = captured.term;
  return term.traits() | (with_calls ? term.latent() : Traits::None) |
         (term.jumps() ? Traits::Effect : Traits::None);
}

// Whether every jump to `label` has, at that operand, the variable `own` or something equal to `value`.
bool always_passes(Term term, Term label, std::size_t operand, Term own, Term value) {
  if (!term.uses(label).any) return true;
  if (term.is(Kind::Jump) && term[0] == label) {
    return operand < term.operands().size() && (term[operand] == own || equal(term[operand], value));
  }
  return term != label && std::ranges::all_of(term.operands(), [&](Term inner) {
           return always_passes(inner, label, operand, own, value);
         });
}

// Whether `part` names a function that is free in `whole`.
bool names_function_of(Term whole, Term part) {
  if (part.is(Kind::Variable)) return part.type().holds_function() && whole.uses(part).any;
  return std::ranges::any_of(part.operands(), [&](Term inner) { return names_function_of(whole, inner); });
}

// The value that a function ends with, behind its lets and asserts.
Term final_value(Term body) {
  while (body.is(Kind::Let) || body.is(Kind::Unpack) || body.is(Kind::Assert)) body = body.body();
  return body;
}

}  // namespace

bool Applier::conditions_hold(int slot) {
  for (const auto& [guard, deciding_slot] : match_.rule->conditions) {
    if (deciding_slot != slot || truth(*guard) == true) continue;
    return missed(Miss::Cause::Guard, [form = guard->form] { return to_string(*form); });
  }
  return true;
}

// Nothing, where the guard is known neither to hold nor to fail.
std::optional<bool> Applier::truth(const Guard& guard) {
  if (guard.kind == Guard::Kind::Not) {
    const auto inner = truth(guard.parts[0]);
    return inner ? std::optional(!*inner) : std::nullopt;
  }
  if (guard.kind != Guard::Kind::Condition) {
    const bool settles = guard.kind == Guard::Kind::Any;
    std::optional<bool> all = !settles;
    for (const Guard& part : guard.parts) {
      const auto each = truth(part);
      if (each == settles) return settles;
      if (!each) all.reset();
    }
    return all;
  }
  try {
    const MetaSignature* signature = guard.term.is(Kind::Meta) ? meta_signature(guard.term.name()) : nullptr;
    if (signature != nullptr && signature->result() == Type::boolean())
      return predicate(*signature, *guard.form, nullptr);
    const Term condition = subject_of(*guard.form, nullptr).term;
    if (condition.type() != Type::boolean()) return std::nullopt;
    // The library's guards do not run a program's loops, which could take it past --max-eval-steps.
    const bool may_run = !condition.is_costly() || match_.rule->rule->origin != Origin::Library;
    if (!condition.free_variables().empty() || !may_run) return facts.decide(condition);
    const auto value = constant(condition);
    return value ? std::optional(value->boolean()) : std::nullopt;
  } catch (const Error&) {
    if (fatal_) throw;
    return std::nullopt;  // it does not type-check at these types
  }
}

const Pattern& Applier::guard_pattern(const Form& form) const {
  for (const auto& [position, pattern] : match_.rule->guard_patterns) {
    if (position == form.position) return pattern;
  }
  fail(form.position, "a pattern can be asked about only in a guard");
}

bool Applier::predicate(const MetaSignature& signature, const Form& form, Elaborator* elaborator) {
  const Captured subject = subject_of(form[signature.has_pattern() ? 2 : 1], elaborator);
  const Term term = subject.term;
  const bool is_function = subject.sort == Sort::NamedCall;
  const auto lacks = [&](Traits traits) {
    // A variable of type 't is a value, whatever it holds.
    const int slot = slot_named(form[1]);
    const bool is_value = slot >= 0 && match_.rule->rule->parameters[static_cast<std::size_t>(slot)].type.is(
                                           TypeKind::Variable);
    return !has_any(traits_of(subject, !is_value), impure_traits | traits);
  };
  switch (signature.which) {
    case Pure: return lacks(Traits::None);
    case Total: return lacks(Traits::MayTrap);
    case Asserts: return is_function ? has_any(term.callee().traits, Traits::Asserts) : must_run(term);
    case Cheap: return lacks(Traits::Costly) && term.size() <= largest_cheap_term;
    case Brief: return lacks(Traits::Costly) && term.size() <= largest_brief_term;
    case Costly: return has_any(traits_of(subject, true), Traits::Costly);
    case Once: return !subject.shared;
    case Conditional: return is_conditional;
    case Closed: return !names_function_of(term, term);
    case Const: return !is_function && subject.sort != Sort::Abstraction && is_constant(term);
    case Trivial: return !is_function && is_trivial(term);
    case Is: return !is_function && matcher_.also_matches(guard_pattern(form), term);
    default: break;
  }
  if (signature.which < Def)
    return !is_function && body_predicate(signature.which, form, subject, elaborator);
  return (is_function || term.is(Kind::Stage)) && function_predicate(signature.which, form, term.callee());
}

bool Applier::body_predicate(MetaOperator which, const Form& form, const Captured& subject,
                             Elaborator* elaborator) {
  const bool is_lambda = subject.sort != Sort::Abstraction && subject.term.is(Kind::Lambda);
  const Slice<Term> holes = is_lambda ? Slice<Term>(subject.term.binders()) : match_.holes(subject);
  const Term body = is_lambda ? subject.term.body() : subject.term;
  const auto operand = [&](std::size_t index) { return subject_of(form[index], elaborator).term; };
  if (which == Updates) return may_update(body, operand(2).type());
  if (which == Overwrites) return overwrites(body, operand(2));
  if (which == Delays)
    return delays_assert(body, !is_lambda && holes.size() == 1 ? holes[0] : Term(), operand(2));
  if (!is_lambda && subject.sort != Sort::Abstraction) return false;
  switch (which) {
    case Linear: return std::ranges::all_of(holes, [&](Term hole) { return body.uses(hole).at_most_once(); });
    case Single: return std::ranges::none_of(holes, [&](Term hole) { return body.uses(hole).several; });
    case Strided: return holes.size() >= 2 && is_strided(body, holes[holes.size() - 2], holes.back());
    case Pointwise: return holes.size() == 1 && reads_pointwise(body, holes[0]);
    default: break;
  }
  const Term index = operand(2);
  if (holes.empty() || !index.is(Kind::Literal) || index.integer() < 0) return false;
  const auto position = static_cast<std::size_t>(index.integer()) + 1;
  return always_passes(body, holes[0], position, position < holes.size() ? holes[position] : Term(),
                       operand(3));
}

bool Applier::function_predicate(MetaOperator which, const Form& form, const Function& function) {
  if (const FunctionQuestion question = function_question(which)) return question(function);
  if (which == Kept) return context_.kept != nullptr && context_.kept->contains(function.name);
  return function.body && matcher_.also_matches(guard_pattern(form), final_value(function.body.body()));
}

}  // namespace rewrite
