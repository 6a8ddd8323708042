#include "api/prove.hpp"

#include <algorithm>

#include "api/saturate.hpp"
#include "front/top_level.hpp"
#include "inspect/proof_report.hpp"
#include "support/text.hpp"
#include "testing/goals.hpp"
#include "testing/test_runner.hpp"

namespace rewrite {
namespace {

class GoalProver {
 public:
  GoalProver(Session& session, std::size_t goals)
      : session_(session), step_(own_saturation(session)), report_(session.program) {
    step_.phase.name = "prove";
    step_.phase.saturation.proofs = goals;
    step_.phase.saturation.progress = [&session](const SaturationReport& so_far) {
      session.observers.iterated(so_far);
    };
  }

  void prove(const RuleTest& goal) {
    Program& program = session_.program;
    Observers& observers = session_.observers;
    const RuleSet& rules = rules_for(goal);
    observers.entering(step_, nullptr);
    const Decision decision = decide(program, rules, goal, step_.phase.saturation, observers.if_any());
    observers.saturated(decision.report);
    observers.left(step_, nullptr, {});

    const std::string_view name = goal.name.text();
    if (decision.is_proved) {
      ++proved_;
      text_ += fmt::format("goal \"{}\": proved{}\n", name,
                           decision.proof.start ? " in " + counted(decision.proof.steps.size(), "step") : "");
      text_ += report_.add_proved(name, decision.proof, "  ");
    } else {
      ++not_proved_;
      report_.add_not_proved(name, sides_of(program, goal)[0].body(), decision.report.stop);
      text_ +=
          fmt::format("{}: error: goal \"{}\" is not proved: {}\n{}", program.sources.describe(goal.position),
                      name, why_not_proved(decision), cheapest_forms(decision));
    }
  }

  std::string finish(const ProveOptions& options) {
    if (options.proofs) options.proofs(report_.to_json());
    if (not_proved_ > 0) session_.status = Status::Failure;
    return text_ + fmt::format("{} proved, {} not proved\n", proved_, not_proved_);
  }

 private:
  // The goals of one file follow each other.
  const RuleSet& rules_for(const RuleTest& goal) {
    if (std::exchange(file_, goal.file) == goal.file) return *rules_;
    step_.rules = TestRunner(session_.program, {}).rules_of(goal);
    std::erase_if(step_.rules, [&](const Rule* rule) {
      return std::ranges::count(session_.job.disabled_rules, rule->name.text()) > 0;
    });
    return rules_.emplace(step_.rules);
  }

  Session& session_;
  Step step_;
  const SourceFile* file_ = nullptr;
  std::optional<RuleSet> rules_;
  ProofReport report_;
  std::string text_;
  std::size_t proved_ = 0;
  std::size_t not_proved_ = 0;
};

}  // namespace

Result v1::prove(const Job& job, const ProveOptions& options) {
  return perform(job, [&](Session& session) {
    const std::vector<const RuleTest*> goals = goals_of(session);
    GoalProver prover(session, goals.size());
    for (const RuleTest* goal : goals) prover.prove(*goal);
    return prover.finish(options);
  });
}

std::vector<const RuleTest*> goals_of(Session& session) {
  const std::vector<const SourceFile*> files = session.program_files();
  std::vector<const RuleTest*> goals;
  std::vector<Problem> problems;
  for (const RuleTest& test : session.program.tests) {
    if (!test.is_goal || std::ranges::count(files, test.file) == 0) continue;
    collecting(problems, [&] { sides_of(session.program, test); });
    goals.push_back(&test);
  }
  if (!problems.empty()) throw Error(std::move(problems));
  return goals;
}

}  // namespace rewrite
