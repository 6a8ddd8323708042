#include "pipeline/optimiser.hpp"

#include <algorithm>

#include "directed/rewriter.hpp"
#include "egraph/saturate.hpp"
#include "pipeline/call_sites.hpp"
#include "pipeline/legality.hpp"
#include "schedule/schedule.hpp"
#include "support/stack.hpp"

namespace rewrite {
namespace {

// A definition with more terms than this for each node of the limit is not even put into an e-graph.
constexpr std::int64_t most_terms_per_node = 4;

}  // namespace

Optimiser::Optimiser(Program& program, Plan plan, Observers& observers)
    : program_(program), plan_(std::move(plan)), observers_(observers), rule_sets_(plan_.steps.size()) {}

bool Optimiser::let_callees_wait(const std::vector<Function*>& roots) {
  if (std::ranges::none_of(plan_.steps, [](const Step& step) { return step.phase.callers_first; }))
    return false;
  for (const Function* function : called_once(roots)) waiting_.insert(function);
  return !waiting_.empty();
}

void Optimiser::run(const std::vector<Function*>& roots) {
  for (const Step& step : plan_.steps) {
    for (Function* root : roots) bring_through(step, *root);
    observers_.completed(step, roots);
    check_legal(program_, step, roots);
  }
}

Term Optimiser::lower_lambda(Term lambda) {
  const auto lower = std::ranges::find_if(plan_.steps, &Step::is_lowered);
  lambda = apply(*lower, lambda, nullptr, nullptr);
  finish_callees(plan_.steps.back(), lambda);
  return lambda;
}

Term Optimiser::apply(const Step& step, Term lambda, const Function* function, PhaseObserver* observer) {
  const RewriteContext context{function, step.is_lowered ? nullptr : &plan_.kept, observer};
  if (!step.rules.empty() && step.phase.strategy == Phase::Strategy::Rewrite) {
    lambda = rewrite_definition(program_, rules_of(step), lambda, context);
  } else if (!step.rules.empty() && lambda.size() / most_terms_per_node > step.phase.saturation.nodes) {
    if (observer != nullptr) observer->saturated({.stop = Stop::Nodes});
  } else if (!step.rules.empty()) {
    SaturationOptions options = step.phase.saturation;
    if (step.phase.legal) options.is_legal = [&](Term term) { return step.phase.legal->allows(term); };
    if (observer != nullptr)
      options.progress = [&](const SaturationReport& so_far) { observer->iterated(so_far); };
    const SaturationResult result =
        saturate(program_, rules_of(step), {{lambda, function}}, options, context);
    if (observer != nullptr) observer->saturated(result.report);
    lambda = result.lambdas[0];
  }
  if (!step.phase.schedule || scheduled_.contains(lambda)) return lambda;
  return *scheduled_.insert(schedule(program_, lambda)).first;
}

bool Optimiser::has_finished(const Function& function) const {
  const auto found = steps_begun_.find(&function);
  return found != steps_begun_.end() && found->second == plan_.steps.size();
}

void Optimiser::finish_as(Function& function, Term body) {
  function.body = body;
  steps_begun_[&function] = plan_.steps.size();
}

const RuleSet& Optimiser::rules_of(const Step& step) {
  std::unique_ptr<RuleSet>& rules = rule_sets_[index_of(step)];
  if (!rules) rules = std::make_unique<RuleSet>(step.rules);
  return *rules;
}

void Optimiser::bring_through(const Step& step, Function& function) {
  const std::size_t index = index_of(step);
  if (!step.rewrites(function) || steps_begun_[&function] > index) return;
  check_stack();
  if (steps_begun_[&function] < index) bring_through(plan_.steps[index - 1], function);
  steps_begun_[&function] = index + 1;

  prepare_callees(step, function);
  const Term before = function.body;
  observers_.entering(step, &function);
  function.body = apply(step, before, &function, observers_.if_any());
  observers_.left(step, &function, before);
  if (on_change && function.body != before) on_change(function);
  if (function.body != before || step.is_lowered || step.phase.callers_first)
    finish_callees(step, function.body);
}

// The defs that a function calls, directly or through meanings and stages. The library's meanings wait,
// since they are about to be unfolded.
void Optimiser::prepare_callees(const Step& step, const Function& function) {
  for (const Term term : {function.body, function.stage}) {
    if (!term) continue;
    for (Function* callee : callees_of(term)) {
      const bool waits = step.phase.callers_first && waiting_.contains(callee);
      if ((callee->is_def() && !waits) || (step.is_lowered && is_own_edef(*callee))) {
        bring_through(step, *callee);
      } else if (std::exchange(steps_searched_[callee], index_of(step) + 1) != index_of(step) + 1) {
        prepare_callees(step, *callee);
      }
    }
  }
}

std::vector<Function*> Optimiser::callees_of(Term lambda) {
  const auto [entry, is_new] = callees_.try_emplace(lambda);
  if (is_new) entry->second = callees(lambda);
  return entry->second;
}

void Optimiser::finish_callees(const Step& step, Term term) {
  for (Function* callee : callees_of(term)) bring_through(step, *callee);
}

}  // namespace rewrite
