#include <algorithm>

#include "api/session.hpp"
#include "check/explainer.hpp"

namespace rewrite {
namespace {

const Rule& rule_named(const Program& program, const std::string& name) {
  std::vector<std::string_view> names;
  for (const Rule& rule : program.rules) {
    if (rule.name == name) return rule;
    names.push_back(rule.name.text());
  }
  fail({}, "there is no rule named `{}`{}", name, suggest(name, names));
}

std::string explain(Session& session, const std::string& name) {
  const Plan plan = session.plan(Goal::Interpret);
  const Rule& rule = rule_named(session.program, name);
  const auto has_rule = [&](const Step& step) {
    return std::ranges::find(step.rules, rule.name, &Rule::name) != step.rules.end();
  };
  if (std::ranges::none_of(plan.steps, has_rule)) {
    return fmt::format(
        "\"{}\" is not tried: {}\n", name,
        rule.fast_math && !session.job.fast_math ? "it needs --fast-math" : "no phase of this run has it");
  }
  Explainer explainer(rule.name);
  session.observers.add(explainer);
  session.optimise(session.exported(), Goal::Interpret);
  return explainer.report(session.program.sources);
}

}  // namespace

Result v1::why(const Job& job, const std::string& rule) {
  return perform(job, [&](Session& session) { return explain(session, rule); });
}

}  // namespace rewrite
