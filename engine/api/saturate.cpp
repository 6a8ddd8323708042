#include "api/saturate.hpp"

#include <deque>

#include "inspect/json.hpp"
#include "inspect/proof_report.hpp"
#include "pipeline/call_sites.hpp"

namespace rewrite {
namespace {

constexpr std::int64_t most_best = 1000;
constexpr std::int64_t extraction_work = 40'000'000;

// Defs for the terms that came second, third and so on, to be printed and no more.
class RunnersUp {
 public:
  explicit RunnersUp(const Program& program) {
    for (const Declaration& declaration : program.declared.functions) taken_.insert(declaration.name);
  }

  Function* define(const Function& model, std::size_t place, Term lambda) {
    const std::string_view base = base_name(model.name.text());
    std::string name(model.name.text());
    const std::size_t end = static_cast<std::size_t>(base.data() - model.name.text().data()) + base.size();
    const std::string suffix = fmt::format("_{}", place);
    name.insert(end, suffix);
    while (taken_.contains(Symbol(name))) name.insert(end + suffix.size(), "_");
    Function& function = functions_.emplace_back(model);
    function.name = Symbol(name);
    function.body = lambda;
    return &function;
  }

 private:
  Set<Symbol> taken_;
  std::deque<Function> functions_;
};

// Gives the proofs as comments.
std::string explanations(const SaturatedDefs& saturated, const Program& program,
                         const SaturateOptions& options) {
  const Spelling spelling;
  ProofReport report(program);
  std::string text;
  for (std::size_t i = 0; i < saturated.defs.size(); ++i) {
    const SaturationResult::Details& details = saturated.result.details[i];
    const Symbol name = spelling.of_function(*saturated.defs[i]);
    text += fmt::format("\n; {}: {} extraction\n", name.text(), rewrite::spelling(details.extraction));
    text += report.add_proved(name.text(), details.proof, "; ");
  }
  if (options.proofs) options.proofs(report.to_json());
  return options.explain ? text : "";
}

}  // namespace

Step own_saturation(Session& session) {
  const PlanRequest request = session.request(Goal::Print);
  return {{.name = "saturate",
           .strategy = Phase::Strategy::Saturate,
           .saturation = session.limited({.costs = session.pipeline().costs})},
          rules_of(session.program, request.own_files, request)};
}

SaturatedDefs saturate_together(Session& session, const Step& step, const std::vector<Function*>& roots,
                                EGraphSnapshot* snapshot) {
  std::vector<Function*> defs;
  std::vector<SaturationInput> inputs;
  for (const CallSite& site : reachable(sites_of(roots), &Function::is_def)) {
    if (!site.function->is_def() || site.function->declaration->is_library()) continue;
    defs.push_back(site.function);
    inputs.push_back({site.function->body, site.function});
  }

  Observers& observers = session.observers;
  SaturationOptions options = step.phase.saturation;
  options.progress = [&](const SaturationReport& so_far) { observers.iterated(so_far); };
  options.snapshot = snapshot;
  if (options.proofs > 0) options.proofs = inputs.size();
  observers.entering(step, nullptr);
  SaturationResult result =
      saturate(session.program, RuleSet(step.rules), inputs, options, {.observer = observers.if_any()});
  observers.saturated(result.report);
  for (std::size_t i = 0; i < defs.size(); ++i) defs[i]->body = result.lambdas[i];
  observers.left(step, nullptr, {});
  return {std::move(defs), std::move(result)};
}

Result v1::saturate(const Job& job) { return saturate(job, SaturateOptions()); }

Result v1::saturate(const Job& job, const SaturateOptions& options) {
  return perform(job, [&](Session& session) {
    if (options.best < 1 || options.best > most_best)
      fail({}, "--best: expected a number from 1 to {}", most_best);
    const bool wants_proofs = options.explain || options.proofs;
    Step step = own_saturation(session);
    step.phase.saturation.best = static_cast<std::size_t>(options.best);
    step.phase.saturation.extraction_work = extraction_work;
    step.phase.saturation.proofs = wants_proofs ? 1 : 0;
    std::vector<Function*> roots = session.exported();
    EGraphSnapshot snapshot;
    const SaturatedDefs saturated =
        saturate_together(session, step, roots, options.egraph ? &snapshot : nullptr);
    if (options.egraph) options.egraph(to_json(snapshot));

    RunnersUp runners_up(session.program);
    for (std::size_t i = 0; i < saturated.defs.size(); ++i) {
      std::size_t place = 1;
      for (const Term lambda : saturated.result.details[i].runners_up)
        roots.push_back(runners_up.define(*saturated.defs[i], ++place, lambda));
    }
    return session.print(roots) + (wants_proofs ? explanations(saturated, session.program, options) : "");
  });
}

}  // namespace rewrite
