#include "embed/worker.hpp"

#include "api/saturate.hpp"
#include "front/facts.hpp"
#include "front/resolver.hpp"

namespace rewrite::embed {
namespace {

// Under a limit on memory, there must be room for the stacks of several workers.
constexpr std::size_t stack_sharers = 8;

}  // namespace

Worker::Worker(const Job& job) : stack(stack_sharers), session_(job) {}

// Rules are trees, as deep as their text.
Worker::~Worker() {
  stack.run([&] {
    saturation_rules_.reset();
    optimisers_.clear();
    session_.reset();
  });
}

Optimiser& Worker::simplifier() {
  if (simplifier_ != nullptr) return *simplifier_;
  Plan plan = session_->plan(Goal::Print, std::string(own_rules_phase));
  for (Step& step : plan.steps) step.phase.schedule = false;
  return *(simplifier_ = &add_optimiser(std::move(plan)));
}

Optimiser& Worker::saturator() {
  if (saturator_ == nullptr) saturator_ = &add_optimiser({{own_saturation(*session_)}});
  return *saturator_;
}

Optimiser& Worker::optimiser(const std::string& until) {
  if (const auto known = by_last_phase_.find(until); known != by_last_phase_.end()) return *known->second;
  Optimiser& made = add_optimiser(session_->plan(Goal::Print, until));
  return *(by_last_phase_[until] = &made);
}

const RuleSet& Worker::saturation_rules() {
  return saturation_rules_ ? *saturation_rules_
                           : saturation_rules_.emplace(saturator().plan().steps[0].rules);
}

// A term is no definition, and its free variables are not the rules' to change.
Optimiser& Worker::add_optimiser(Plan plan) {
  for (Step& step : plan.steps)
    std::erase_if(step.rules, [](const Rule* rule) { return rule->on_definition; });
  return optimisers_.emplace_back(program(), std::move(plan), session_->observers);
}

std::size_t Worker::growth() { return program().resolver().size() + program().facts().merge_count(); }

void Worker::rewind(const Graph::Checkpoint& to) {
  for (Optimiser& each : optimisers_) each.forget_terms();
  program().graph.rewind(to);
}

}  // namespace rewrite::embed
