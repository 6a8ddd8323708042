#include "egraph/saturate.hpp"

#include <algorithm>

#include "egraph/contradiction.hpp"
#include "egraph/describe.hpp"
#include "egraph/extract/extract.hpp"
#include "egraph/extract/layout_specimen.hpp"
#include "egraph/proof/prover.hpp"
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

// The saturation of some inputs in one e-graph.
class Saturation {
 public:
  Saturation(Program& program, Slice<SaturationInput> inputs, const SaturationOptions& options,
             const RewriteContext& context)
      : inputs_(inputs),
        options_(options),
        context_(context),
        costs_(options.costs),
        graph_(program, costs_) {
    if (options.proofs > 0) ledger_.emplace(graph_);
    for (const SaturationInput& input : inputs) {
      bodies_.push_back(graph_.add_definition(input.lambda));
      result_.lambdas.push_back(input.lambda);
      if (ledger_) starts_.push_back(ledger_->specimens.add(bodies_.back().result, {}));
    }
    ends_ = starts_;
    result_.details.resize(inputs.size());
  }

  SaturationResult run(const RuleSet& rules) && {
    const bool has_fired = grow(rules);
    if (options_.snapshot != nullptr) egraph::describe(graph_, bodies_, *options_.snapshot);
    // Extraction drops work that nothing needs, which may be all that is illegal.
    const auto is_illegal = [&](Term lambda) {
      return egraph::count_illegal(lambda.body(), options_.is_legal) > 0;
    };
    const bool extracts = has_fired || std::ranges::any_of(result_.lambdas, is_illegal);
    if (extracts) extract();
    for (const SaturationResult::Details& each : result_.details)
      result_.report.extraction = std::max(result_.report.extraction, each.extraction);
    if (ledger_ && !inputs_.empty()) prove();
    result_.holds_sought =
        extracts && options_.sought &&
        holds(graph_, graph_.program.graph, inputs_[0].lambda, bodies_[0], options_.sought);
    return std::move(result_);
  }

 private:
  // Returns whether any rule fired.
  bool grow(const RuleSet& rules) {
    egraph::Runner runner(graph_, rules, options_, context_, ledger_ ? &*ledger_ : nullptr);
    result_.report = runner.run();
    if (runner.contradiction())
      throw egraph::explain_contradiction(graph_, runner, inputs_, options_, context_);
    findings_ = runner.findings();
    return runner.has_fired();
  }

  void extract() {
    if (!ledger_) graph_.graph.stop_growing();
    egraph::Extractor extractor(graph_, costs_, options_.is_legal, options_.extraction_work);
    bool is_any_better = false;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      const egraph::Extractor::Ranking ranking = extractor.rank(inputs_[i].lambda, bodies_[i], options_.best);
      result_.lambdas[i] = ranking.lambdas[0];
      result_.details[i] = {{ranking.lambdas.begin() + 1, ranking.lambdas.end()}, ranking.extraction};
      is_any_better = is_any_better || ranking.layout;
      if (ledger_ && ranking.layout)
        ends_[i] = specimen_of(*ranking.layout, graph_.graph.find(bodies_[i].result), graph_,
                               extractor.selection(), ledger_->specimens);
    }
    for (const egraph::Finding& finding : findings_) {
      if (!is_any_better || extractor.has_chosen(finding.id, finding.node))
        report_dearer(finding, options_, *context_.observer);
    }
  }

  void prove() {
    // To a proof, a result that only traps less is as good as an equal one. See Note [Traps].
    for (const auto& [node, owner, stamp] : graph_.graph.members()) {
      if (graph_.vocabulary[node.op].role == egraph::Meaning::Role::Replacement)
        graph_.graph.merge(owner, node.first);
    }
    egraph::ChainProver prover(graph_, *ledger_, options_.proofs, inputs_.size());
    for (std::size_t i = 0; i < inputs_.size(); ++i)
      result_.details[i].proof = prover.prove(starts_[i], ends_[i], inputs_[i].lambda.binders());
  }

  Slice<SaturationInput> inputs_;
  const SaturationOptions& options_;
  const RewriteContext& context_;
  egraph::CostModel costs_;
  egraph::TermGraph graph_;
  std::vector<egraph::Region> bodies_;
  std::vector<egraph::Finding> findings_;
  std::optional<egraph::Ledger> ledger_;
  std::vector<egraph::Specimens::Id> starts_;  // of each proof
  std::vector<egraph::Specimens::Id> ends_;
  SaturationResult result_;
};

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
  sum.extraction = std::max(sum.extraction, part.extraction);
}

}  // namespace

// A rule never fires inside a definition that its right side calls, and a `:with` looks no further than the
// definition. An equality holds for the whole e-graph, so such definitions each get one of their own.
SaturationResult saturate(Program& program, const RuleSet& rules, Slice<SaturationInput> inputs,
                          const SaturationOptions& options, const RewriteContext& context) {
  const auto within = [&](const Function* function) {
    return RewriteContext{function, context.kept, context.observer};
  };
  if (inputs.size() == 1) return Saturation(program, inputs, options, within(inputs[0].function)).run(rules);

  const Set<Symbol> called = called_by_rules(rules);
  const bool has_with = std::ranges::any_of(
      rules.compiled(), [](const CompiledRule& each) { return each.rule->with_form != nullptr; });
  const auto is_apart = [&](const SaturationInput& input) {
    return has_with || (input.function != nullptr && called.contains(input.function->name));
  };
  std::vector<SaturationInput> others;
  std::ranges::remove_copy_if(inputs, std::back_inserter(others), is_apart);
  SaturationOptions shared = options;
  shared.extraction_work /= std::ssize(inputs) - std::ssize(others) + 1;
  SaturationResult together = Saturation(program, others, shared, within(nullptr)).run(rules);

  SaturationResult result{.report = together.report};
  const auto take = [&](SaturationResult& part, std::size_t index) {
    result.lambdas.push_back(part.lambdas[index]);
    result.details.push_back(std::move(part.details[index]));
  };
  std::size_t next = 0;
  for (const SaturationInput& input : inputs) {
    if (!is_apart(input)) {
      take(together, next++);
      continue;
    }
    SaturationResult alone = saturate(program, rules, {input}, shared, context);
    take(alone, 0);
    add_report(result.report, alone.report);
  }
  return result;
}

}  // namespace rewrite
