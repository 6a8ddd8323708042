#include "egraph/contradiction.hpp"

#include "print/printer.hpp"

namespace rewrite::egraph {

Error explain_contradiction(const TermGraph& graph, const Runner& runner, Slice<SaturationInput> inputs,
                            const SaturationOptions& options, const RewriteContext& context) {
  Tables::Contradiction found = *runner.contradiction();
  std::vector<const Rule*> rules = runner.fired();
  const SaturationOptions quiet{options.iterations, options.nodes, options.backoff};
  const RewriteContext unwatched{context.function, context.kept};
  const CostModel costs(quiet.costs);

  const auto is_enough = [&](const std::vector<const Rule*>& fewer) {
    TermGraph again(graph.program, costs);
    for (const SaturationInput& input : inputs) again.add_definition(input.lambda);
    const RuleSet compiled(fewer);
    Runner trial(again, compiled, quiet, unwatched);
    trial.run();
    if (trial.contradiction()) found = *trial.contradiction();
    return trial.contradiction().has_value();
  };
  for (std::size_t stretch = (rules.size() + 1) / 2; stretch > 0; stretch /= 2) {
    for (std::size_t first = 0; first < rules.size();) {
      std::vector<const Rule*> fewer = rules;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(first),
                  fewer.begin() + static_cast<std::ptrdiff_t>(std::min(first + stretch, rules.size())));
      if (is_enough(fewer)) {
        rules = std::move(fewer);
      } else {
        first += stretch;
      }
    }
  }

  std::string names;
  std::vector<Note> notes;
  for (const Rule* rule : rules) {
    names += fmt::format("{}\"{}\"",
                         names.empty()          ? ""
                         : rule == rules.back() ? " and "
                                                : ", ",
                         rule->name.text());
    notes.push_back({rule->position, fmt::format("\"{}\" is here", rule->name.text())});
  }
  const Function* function = inputs.size() == 1 ? inputs[0].function : nullptr;
  const Position at = function != nullptr ? function->declaration->position : notes.front().position;
  if (function == nullptr) notes.erase(notes.begin());
  return {at,
          fmt::format("{} {} {} equal to {}", names, rules.size() == 1 ? "makes" : "make",
                      to_string(found.one), to_string(found.other)),
          std::move(notes)};
}

}  // namespace rewrite::egraph
