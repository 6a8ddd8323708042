#include "egraph/saturate.hpp"

#include <algorithm>

#include "egraph/contradiction.hpp"
#include "egraph/describe.hpp"
#include "egraph/extract/extract.hpp"
#include "egraph/runner.hpp"
#include "ir/substitute.hpp"

namespace rewrite {
namespace {

void report_dearer(const egraph::Finding& finding, const SaturationOptions& options, Observer& observer) {
  observer.missed(*finding.rule, finding.before,
                  {.cause = Miss::Cause::Dearer,
                   .found = finding.before,
                   .detail = options.is_legal ? "the other side costs no less, or is not legal"
                                              : "the other side costs no less"});
}

bool holds(egraph::TermGraph& graph, Graph& terms, Term lambda, const egraph::Region& body, Term sought) {
  if (sought.type() != lambda.type()) return false;
  const Term renamed = bind_argument(terms, sought.body(), sought.binders(), lambda.binders());
  const egraph::ClassId added = graph.add_definition(terms.lambda(lambda.binders(), renamed)).result;
  return graph.graph.find(added) == graph.graph.find(body.result);
}

SaturationResult saturate_together(Program& program, const RuleSet& rules, Slice<SaturationInput> inputs,
                                   const SaturationOptions& options, const RewriteContext& context) {
  const egraph::CostModel costs(options.costs);
  egraph::TermGraph graph(program, costs);
  SaturationResult result;
  std::vector<egraph::Region> bodies;
  for (const SaturationInput& input : inputs) {
    bodies.push_back(graph.add_definition(input.lambda));
    result.lambdas.push_back(input.lambda);
  }

  std::vector<egraph::Finding> findings;
  bool has_fired = false;
  {
    egraph::Runner runner(graph, rules, options, context);
    result.report = runner.run();
    if (runner.contradiction()) throw egraph::explain_contradiction(graph, runner, inputs, options, context);
    has_fired = runner.has_fired();
    findings = runner.findings();
  }
  if (options.snapshot != nullptr) *options.snapshot = egraph::describe(graph, bodies);
  // Extraction drops work that nothing needs, which may be all that is illegal.
  const auto is_illegal = [&](Term lambda) {
    return egraph::count_illegal(lambda.body(), options.is_legal) > 0;
  };
  if (!has_fired && std::ranges::none_of(result.lambdas, is_illegal)) return result;

  graph.graph.stop_growing();
  egraph::Extractor extractor(graph, costs, options.is_legal);
  bool is_any_better = false;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    result.lambdas[i] = extractor.cheapest(inputs[i].lambda, bodies[i]);
    is_any_better = is_any_better || result.lambdas[i] != inputs[i].lambda;
  }
  for (const egraph::Finding& finding : findings) {
    if (!is_any_better || extractor.has_chosen(finding.id, finding.node))
      report_dearer(finding, options, *context.observer);
  }
  result.holds_sought =
      options.sought && holds(graph, program.graph, inputs[0].lambda, bodies[0], options.sought);
  return result;
}

// The names of the program's functions that a right side calls, directly or not.
Set<Symbol> called_by_rules(const RuleSet& rules) {
  Set<Symbol> names;
  Set<const Function*> seen;
  std::vector<Term> open;
  for (const CompiledRule& rule : rules.compiled()) open.push_back(rule.right.source);
  while (!open.empty()) {
    const Term term = open.back();
    open.pop_back();
    for (const Function* callee : callees(term)) {
      names.insert(callee->name);
      if (seen.insert(callee).second && callee->body) open.push_back(callee->body);
    }
  }
  return names;
}

void add_report(SaturationReport& sum, const SaturationReport& part) {
  sum.iterations = std::max(sum.iterations, part.iterations);
  sum.nodes += part.nodes;
  sum.classes += part.classes;
  if (sum.stop == Stop::Saturated) sum.stop = part.stop;
}

}  // namespace

// A rule never fires inside a definition that its right side calls. An equality holds for the whole
// e-graph, so each such definition gets one of its own.
SaturationResult saturate(Program& program, const RuleSet& rules, Slice<SaturationInput> inputs,
                          const SaturationOptions& options, const RewriteContext& context) {
  const auto within = [&](const Function* function) {
    return RewriteContext{function, context.kept, context.observer};
  };
  if (inputs.size() == 1)
    return saturate_together(program, rules, inputs, options, within(inputs[0].function));

  const Set<Symbol> called = called_by_rules(rules);
  const auto is_apart = [&](const SaturationInput& input) {
    return input.function != nullptr && called.contains(input.function->name);
  };
  std::vector<SaturationInput> others;
  std::ranges::remove_copy_if(inputs, std::back_inserter(others), is_apart);
  const SaturationResult together = saturate_together(program, rules, others, options, within(nullptr));

  SaturationResult result{.report = together.report};
  SaturationOptions unseen = options;
  unseen.snapshot = nullptr;
  auto next = together.lambdas.begin();
  for (const SaturationInput& input : inputs) {
    if (!is_apart(input)) {
      result.lambdas.push_back(*next++);
      continue;
    }
    const SaturationResult alone = saturate(program, rules, {input}, unseen, context);
    result.lambdas.push_back(alone.lambdas[0]);
    add_report(result.report, alone.report);
  }
  return result;
}

}  // namespace rewrite
