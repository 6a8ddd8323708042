#include <algorithm>

#include "api/saturate.hpp"
#include "inspect/diagram.hpp"
#include "print/needs.hpp"

namespace rewrite {
namespace {

Diagram draw_flow(Session& session, const GraphOptions& options) {
  const std::vector<Function*> roots = session.exported();
  session.optimise(roots, Goal::Print, options.until);
  std::vector<const Function*> defs;
  for (const Needs::Entry& entry : find_needs(session.program, roots, false).functions) {
    if (entry.function != nullptr) defs.push_back(entry.function);
  }
  return flow_diagram(defs);
}

// Runs the phases before the one named, and gives that one.
Step advance_to_saturation(Session& session, const std::vector<Function*>& roots, const std::string& phase) {
  Plan plan = session.plan(Goal::Interpret, phase);
  if (plan.steps.empty() || plan.steps.back().phase.name != phase ||
      plan.steps.back().phase.strategy != Phase::Strategy::Saturate) {
    fail({}, "the phase `{}` does not saturate in this run, so it has no e-graph", phase);
  }
  Step last = std::move(plan.steps.back());
  plan.steps.pop_back();
  Optimiser(session.program, std::move(plan), session.observers).run(roots);
  return last;
}

Diagram draw_egraph(Session& session, const GraphOptions& options) {
  const std::vector<Function*> roots = session.exported();
  const Step step =
      options.until.empty() ? own_saturation(session) : advance_to_saturation(session, roots, options.until);
  EGraphSnapshot snapshot;
  const SaturationReport report = saturate_together(session, step, roots, &snapshot).result.report;
  return egraph_diagram(snapshot, report, static_cast<std::size_t>(options.drawn_nodes));
}

}  // namespace

Result v1::graph(const Job& job, const GraphOptions& options) {
  return perform(job, [&](Session& session) {
    return to_dot(options.egraph ? draw_egraph(session, options) : draw_flow(session, options));
  });
}

}  // namespace rewrite
