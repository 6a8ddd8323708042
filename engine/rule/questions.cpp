#include "rule/questions.hpp"

#include <algorithm>

#include "ir/asserts.hpp"
#include "ir/ports.hpp"
#include "ir/stream_state.hpp"
#include "ir/substitute.hpp"
#include "rule/loop_shape.hpp"
#include "rule/pointwise.hpp"

namespace rewrite {
namespace {

// What running the term does and, if asked, what calling the functions in its value does.
Traits traits_of(const Captured& captured, bool with_calls) {
  if (captured.is_function()) return captured.term.callee().traits;
  const Term term = captured.term;
  return term.traits() | (with_calls ? term.latent() : Traits::None) |
         (term.jumps() ? Traits::Effect : Traits::None);
}

// Whether every jump to `label` has, at that operand, the variable `own` or something equal to `value`.
bool always_passes(Term term, Term label, std::size_t operand, Term own, Term value) {
  const Jumps jumps = jumps_to(label, term);
  return !jumps.escapes && std::ranges::all_of(jumps.all, [&](Term jump) {
    return operand < jump.operands().size() && (jump[operand] == own || equal(jump[operand], value));
  });
}

// Whether `part` names a function that is free in `whole`.
bool names_function_of(Term whole, Term part) {
  if (part.is(Kind::Variable)) return part.type().holds_function() && whole.uses(part).any;
  return std::ranges::any_of(part.operands(), [&](Term inner) { return names_function_of(whole, inner); });
}

bool holds_of_term(MetaOperator which, const Captured& subject, bool is_value) {
  using enum MetaOperator;
  const Term term = subject.term;
  const auto lacks = [&](Traits traits) {
    return !has_any(traits_of(subject, !is_value), impure_traits | traits);
  };
  switch (which) {
    case Pure: return lacks(Traits::None);
    case Total: return lacks(Traits::MayTrap);
    case Asserts:
      return subject.is_function() ? has_any(term.callee().traits, Traits::Asserts) : must_run(term);
    case Cheap: return lacks(Traits::Costly) && term.size() <= largest_cheap_term;
    case Brief: return lacks(Traits::Costly) && term.size() <= largest_brief_term;
    case Costly: return has_any(traits_of(subject, true), Traits::Costly);
    case Closed: return !names_function_of(term, term);
    case Once: return !subject.shared;
    case Const: return !subject.is_function() && !subject.is_body() && is_constant(term);
    default: return !subject.is_function() && is_trivial(term);
  }
}

bool holds_of_body(MetaOperator which, const Captured& subject, Slice<Term> others) {
  using enum MetaOperator;
  const bool is_lambda = !subject.is_body() && subject.term.is(Kind::Lambda);
  const Slice<Term> holes = is_lambda ? subject.term.binders() : subject.holes;
  const Term body = is_lambda ? subject.term.body() : subject.term;
  if (which == Updates) return may_update(body, others[0].type());
  if (which == Overwrites) return overwrites(body, others[0]);
  if (which == Delays)
    return delays_assert(body, !is_lambda && holes.size() == 1 ? holes[0] : Term(), others[0]);
  if (!is_lambda && !subject.is_body()) return false;

  switch (which) {
    case Linear: return std::ranges::all_of(holes, [&](Term hole) { return body.uses(hole).at_most_once(); });
    case Single: return std::ranges::none_of(holes, [&](Term hole) { return body.uses(hole).several; });
    case Strided: return holes.size() >= 2 && is_strided(body, holes[holes.size() - 2], holes.back());
    case Pointwise: return holes.size() == 1 && reads_pointwise(body, holes[0]);
    default: break;
  }
  if (holes.empty() || !others[0].is(Kind::Literal) || others[0].integer() < 0) return false;
  const auto position = static_cast<std::size_t>(others[0].integer()) + 1;
  return always_passes(body, holes[0], position, position < holes.size() ? holes[position] : Term(),
                       others[1]);
}

bool holds_of_function(MetaOperator which, const Function& function) {
  switch (which) {
    case MetaOperator::Def: return function.is_def();
    case MetaOperator::Library: return function.declaration->is_library();
    case MetaOperator::Stage: return function.declaration->is_stage();
    case MetaOperator::Expands:
      return !function.is_def() && function.body && !function.declaration->is_native();
    default: return function.recursive;
  }
}

}  // namespace

std::int64_t ask(MetaOperator which, const Captured& subject, Slice<Term> others, bool is_value) {
  const Term term = subject.term;
  if (which == MetaOperator::Size || which == MetaOperator::State) {
    const Term measured = subject.is_function() ? term.callee().body : term;
    if (!measured) return 0;
    return which == MetaOperator::Size ? measured.size()
           : subject.is_function()     ? all_state(measured)
                                       : fused_state(measured);
  }
  if (which == MetaOperator::Margin) {
    const bool is_lambda = !subject.is_body() && term.is(Kind::Lambda);
    const Slice<Term> holes = is_lambda ? term.binders() : subject.holes;
    return holes.empty() ? 0 : margin_of(is_lambda ? term.body() : term, holes.back(), others[0]);
  }
  const bool holds = is_of_function(which)
                         ? subject.function() != nullptr && holds_of_function(which, term.callee())
                     : is_of_body(which) ? !subject.is_function() && holds_of_body(which, subject, others)
                                         : holds_of_term(which, subject, is_value);
  return holds ? 1 : 0;
}

Term final_value(const Function& function) {
  Term body = function.body ? function.body.body() : Term();
  while (body && is_step(body)) body = body.body();
  return body;
}

}  // namespace rewrite
