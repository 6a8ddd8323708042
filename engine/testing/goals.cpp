#include "testing/goals.hpp"

#include "ir/substitute.hpp"
#include "print/printer.hpp"
#include "support/text.hpp"

namespace rewrite {

std::array<Term, 2> sides_of(Program& program, const RuleTest& goal) {
  const auto elaborate = [&](const Form& form) {
    if (form.starts_with("def")) fail(form.position, "a goal is about terms, and not definitions");
    const Term lambda = program.elaborate_test(goal, form);
    if (has_any(lambda.latent() | lambda.body().latent(), impure_traits))
      fail(form.position, "a term with an effect is equal to no other, so it cannot stand in a goal");
    return lambda;
  };
  const Term one = elaborate(*goal.input);
  const Term other = elaborate(*goal.expected);
  if (one.type() != other.type()) {
    fail(goal.expected->position, "the first term is {}, but the second is {}", to_string(one.body().type()),
         to_string(other.body().type()));
  }
  return {one, program.graph.lambda(one.binders(),
                                    substitute(program.graph, other.body(), other.binders(), one.binders()))};
}

Decision decide(Program& program, const RuleSet& rules, const RuleTest& goal, SaturationOptions options,
                Observer* observer) {
  options.iterations = goal.iterations.value_or(options.iterations);
  options.nodes = goal.nodes.value_or(options.nodes);
  const auto [one, other] = sides_of(program, goal);
  return decide(program, rules, one, other, goal.position, std::move(options), {.observer = observer});
}

std::string why_not_proved(const Decision& decision) {
  const SaturationReport& report = decision.report;
  return fmt::format("the sides did not meet (stop: {}, after {}, with {})", spelling(report.stop),
                     counted(static_cast<std::size_t>(report.iterations), "iteration"),
                     counted(static_cast<std::size_t>(report.nodes), "node"));
}

std::string cheapest_forms(const Decision& decision) {
  constexpr std::size_t most_nodes = 2000;
  return fmt::format("  cheapest first term:  {}\n  cheapest second term: {}\n",
                     to_string(decision.cheapest[0], most_nodes),
                     to_string(decision.cheapest[1], most_nodes));
}

}  // namespace rewrite
