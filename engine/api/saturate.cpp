#include "api/saturate.hpp"

#include "pipeline/call_sites.hpp"

namespace rewrite {

Step own_saturation(Session& session) {
  const PlanRequest request = session.request(Goal::Print);
  return {{.name = "saturate",
           .strategy = Phase::Strategy::Saturate,
           .saturation = session.limited({.costs = session.pipeline().costs})},
          rules_of(session.program, request.own_files, request)};
}

SaturationReport saturate_together(Session& session, const Step& step, const std::vector<Function*>& roots,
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
  observers.entering(step, nullptr);
  const SaturationResult result =
      saturate(session.program, RuleSet(step.rules), inputs, options, {.observer = observers.if_any()});
  observers.saturated(result.report);
  for (std::size_t i = 0; i < defs.size(); ++i) defs[i]->body = result.lambdas[i];
  observers.left(step, nullptr, {});
  return result.report;
}

Result v1::saturate(const Job& job) {
  return perform(job, [](Session& session) {
    const std::vector<Function*> roots = session.exported();
    saturate_together(session, own_saturation(session), roots);
    return session.print(roots);
  });
}

}  // namespace rewrite
