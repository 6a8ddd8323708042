#include "egraph/goal.hpp"

#include "egraph/contradiction.hpp"
#include "egraph/extract/extract.hpp"
#include "egraph/proof/prover.hpp"

namespace rewrite {

Decision decide(Program& program, const RuleSet& rules, Term one, Term other, Position at,
                SaturationOptions options, const RewriteContext& context) {
  // Nothing is compiled from this e-graph, so a rule that drops a trap is an equation like any other.
  options.ignores_traps = true;
  const egraph::CostModel costs(options.costs);
  egraph::TermGraph graph(program, costs);
  std::optional<egraph::Ledger> ledger;
  if (options.proofs > 0) ledger.emplace(graph);
  const std::array sides{graph.add_definition(one), graph.add_definition(other)};
  const auto have_met = [&] {
    return graph.graph.find(sides[0].result) == graph.graph.find(sides[1].result);
  };

  egraph::Runner runner(graph, rules, options, context, ledger ? &*ledger : nullptr);
  Decision decision{.report = runner.run(have_met)};
  if (runner.contradiction())
    throw egraph::explain_contradiction(graph, runner, {{one, nullptr, at}, {other, nullptr, at}}, options,
                                        context);
  decision.is_proved = have_met();
  if (!decision.is_proved) {
    egraph::Extractor extractor(graph, costs, options.is_legal);
    decision.cheapest = {extractor.cheapest(one, sides[0]).body(),
                         extractor.cheapest(other, sides[1]).body()};
  } else if (ledger) {
    const egraph::Specimens::Id from = ledger->specimens.add(sides[0].result, {});
    const egraph::Specimens::Id to = ledger->specimens.add(sides[1].result, {});
    ProofChain& proof = decision.proof =
        egraph::ChainProver(graph, *ledger, options.proofs, 1).prove(from, to, one.binders());
    // The ends keep their lets, and the names of their variables.
    if (proof.start) proof.start = one.body();
    if (!proof.steps.empty()) proof.steps.back().term = other.body();
  }
  return decision;
}

}  // namespace rewrite
