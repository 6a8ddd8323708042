#include "derive/counting.hpp"

#include <algorithm>

namespace rewrite::derive {
namespace {

const Step* step_that_gives(const Block& block, Term atom) {
  const auto found = std::ranges::find_if(
      block.steps, [&](const Step& step) { return step.variables.size() == 1 && step.variables[0] == atom; });
  return found != block.steps.end() ? &*found : nullptr;
}

const Step* counting_step(const Step& loop, std::size_t variable) {
  if (loop.binders[variable].type() != Type::integer()) return nullptr;
  const Step* step = step_that_gives(loop.blocks[0], loop.blocks[0].results[variable]);
  const bool counts = step != nullptr && (step->calls(Primitive::Add) || step->calls(Primitive::Sub)) &&
                      step->inputs[0] == loop.binders[variable] && step->inputs[1].is(Kind::Literal);
  return counts ? step : nullptr;
}

// The comparison of a counter with the value at which it stops.
const Step* stopping_test(const Block& test) {
  const Step* step = step_that_gives(test, test.results[0]);
  if (step == nullptr || step->calls(Primitive::Lt) || step->calls(Primitive::Ne)) return step;
  step = step->calls(Primitive::Not) ? step_that_gives(test, step->inputs[0]) : nullptr;
  return step != nullptr && (step->calls(Primitive::Gte) || step->calls(Primitive::Eq)) ? step : nullptr;
}

}  // namespace

Term counter_at(Writer& writer, const Step& loop, std::size_t variable, Term turn) {
  const Step* step = counting_step(loop, variable);
  if (step == nullptr) return {};
  return writer.call(*step->callee, {loop.inputs[variable], writer.library("mul", {turn, step->inputs[1]})});
}

Term turns_of(Writer& writer, const Step& loop) {
  const Step* test = stopping_test(loop.test);
  if (test == nullptr || test->inputs.size() != 2) return {};
  const auto variable =
      static_cast<std::size_t>(std::ranges::find(loop.binders, test->inputs[0]) - loop.binders.begin());
  const Step* step = variable < loop.binders.size() ? counting_step(loop, variable) : nullptr;
  if (step == nullptr || !step->calls(Primitive::Add) || step->inputs[1].integer() != 1) return {};
  const Term end = writer.giving(pruned(loop.test.code(), {test->inputs[1]}), {test->inputs[1]});
  Variables state;
  state.add(loop.binders);
  if (state.is_read_by(end)) return {};
  const Term start = loop.inputs[variable];
  // A counter that stops only where it is equal to its end may wrap around on the way.
  if (test->calls(Primitive::Ne) || test->calls(Primitive::Eq))
    return writer.library("max", {writer.library("sub", {end, start}), writer.graph.integer(0)});
  return writer.library("sub", {writer.library("max", {end, start}), start});
}

}  // namespace rewrite::derive
