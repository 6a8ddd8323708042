#include "egraph/contradiction.hpp"

#include "egraph/proof/prover.hpp"
#include "print/printer.hpp"

namespace rewrite::egraph {
namespace {

constexpr std::size_t most_shown_steps = 40;
constexpr std::size_t most_shown_nodes = 100;

// With no start if it is too large, or if the contradiction does not come back without the observer.
ProofChain chain_of_contradiction(Program& program, const RuleSet& rules, Slice<SaturationInput> inputs,
                                  SaturationOptions options, const RewriteContext& context) {
  options.progress = nullptr;
  const CostModel costs(options.costs);
  TermGraph graph(program, costs);
  Ledger ledger(graph);
  Terms parameters;
  for (const SaturationInput& input : inputs) {
    graph.add_definition(input.lambda);
    std::ranges::copy(input.lambda.binders(), std::back_inserter(parameters));
  }
  const RewriteContext unwatched{context.function, context.kept};
  Runner runner(graph, rules, options, unwatched, &ledger);
  runner.run();
  const std::optional<Tables::Contradiction> found = runner.contradiction();
  if (!found) return {};
  const auto specimen = [&](Term literal) {
    const Node node{graph.vocabulary.shared(literal)};
    return ledger.specimens.add(graph.graph.lookup(node), node);
  };
  const Specimens::Id from = specimen(found->one);
  const Specimens::Id to = specimen(found->other);
  return ChainProver(graph, ledger, 1, 1).prove(from, to, parameters);
}

std::string listed(const std::vector<const Rule*>& rules) {
  std::string names;
  for (const Rule* rule : rules)
    names += fmt::format("{}\"{}\"",
                         names.empty()          ? ""
                         : rule == rules.back() ? " and "
                                                : ", ",
                         rule->name.text());
  return names;
}

std::vector<Note> notes_of(const ProofChain& chain) {
  std::vector<Note> notes;
  Term before = chain.start;
  for (const auto& [rule, is_reversed, term] : chain.steps) {
    if (notes.size() == most_shown_steps) {
      notes.push_back({{}, fmt::format("{} more steps are not shown", chain.steps.size() - notes.size())});
      break;
    }
    notes.push_back(
        {rule->position,
         fmt::format("{} = {} by \"{}\"{}", to_string(std::exchange(before, term), most_shown_nodes),
                     to_string(term, most_shown_nodes), rule->name.text(), is_reversed ? ", reversed" : "")});
  }
  return notes;
}

}  // namespace

Error explain_contradiction(const TermGraph& graph, const Runner& runner, Slice<SaturationInput> inputs,
                            const SaturationOptions& options, const RewriteContext& context) {
  const ProofChain chain = chain_of_contradiction(graph.program, runner.rules(), inputs, options, context);
  Tables::Contradiction found = *runner.contradiction();
  std::vector<const Rule*> rules = runner.fired();
  if (!chain.steps.empty()) {
    found = {chain.start, chain.steps.back().term};
    rules.clear();
    for (const ProofChain::Step& step : chain.steps) rules.push_back(step.rule);
    std::ranges::sort(rules, {}, &Rule::position);
    rules.erase(std::ranges::unique(rules).begin(), rules.end());
  }
  const Function* function = inputs.size() == 1 ? inputs[0].function : nullptr;
  const Position at = function != nullptr ? function->declaration->position : inputs[0].position;
  return {at ? at : rules.front()->position,
          fmt::format("{} {} {} equal to {}", listed(rules), rules.size() == 1 ? "makes" : "make",
                      to_string(found.one), to_string(found.other)),
          notes_of(chain)};
}

}  // namespace rewrite::egraph
