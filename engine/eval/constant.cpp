#include "eval/constant.hpp"

#include <algorithm>

#include "eval/format.hpp"
#include "eval/interpreter.hpp"
#include "eval/primitives.hpp"
#include "eval/translator.hpp"
#include "front/program.hpp"

namespace rewrite {
namespace {

// Constant folding and guards mostly ask for a few scalar primitives of literals, which need no machine.
bool is_small_scalar(Term term) {
  constexpr std::uint32_t most_nodes = 32;
  return term.is(Kind::Literal) || (term.size() <= most_nodes && eval::is_scalar(term.primitive()) &&
                                    std::ranges::all_of(term.operands(), is_small_scalar));
}

Value evaluate_small_scalar(Term term, bool single_precision) {
  if (term.is(Kind::Literal)) return eval::value_of_literal(term);
  const Value first = evaluate_small_scalar(term[0], single_precision);
  const Value second = term.operands().size() > 1 ? evaluate_small_scalar(term[1], single_precision) : first;
  return eval::apply_scalar(term.primitive(), first, second, {term.position(), single_precision});
}

Value evaluate(const Program& program, Term term) {
  if (is_small_scalar(term)) return evaluate_small_scalar(term, program.single_precision);
  return Interpreter(program, {.steps = program.limits.evaluation_steps}).evaluate(term);
}

}  // namespace

std::optional<std::string> trap_of(const Program& program, Term term) {
  if (!term.free_variables().empty() || !term.is_pure()) return std::nullopt;
  try {
    evaluate(program, term);
    return std::nullopt;
  } catch (const Trap& trap) {
    return trap.message;
  } catch (const Error&) {
    return std::nullopt;
  } catch (const OutOfSteps&) {
    return std::nullopt;
  }
}

std::optional<Term> evaluate_constant(Program& program, Term term) {
  if (term.is(Kind::Literal)) return term;
  if (!term.free_variables().empty() || !term.is_pure() || term.type().holds_function()) return std::nullopt;
  try {
    return to_term(program, evaluate(program, term), term.type(), term.position());
  } catch (const Trap&) {
    return std::nullopt;
  } catch (const NoMeaning&) {
    return std::nullopt;
  } catch (const OutOfSteps&) {
    throw Error({too_many_steps(program, term.position())});
  }
}

Problem too_many_steps(const Program& program, Position at) {
  return {at,
          fmt::format("computing this constant takes more than {} steps; --max-eval-steps raises the limit",
                      program.limits.evaluation_steps)};
}

}  // namespace rewrite
