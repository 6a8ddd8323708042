#include <algorithm>

#include "api/awaited_options.hpp"
#include "explain/explainer.hpp"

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
  const Plan plan = session.plan(Goal::Explain);
  const Rule& rule = rule_named(session.program, name);
  const auto has_rule = [&](const Step& step) {
    return std::ranges::find(step.rules, rule.name, &Rule::name) != step.rules.end();
  };
  if (std::ranges::none_of(plan.steps, has_rule)) {
    const std::string options = awaited_options(session)[&rule];
    return fmt::format("\"{}\" is not tried: {}\n", name,
                       options.empty() ? "no phase of this run has it" : "it needs " + options);
  }
  Explainer explainer(rule.name);
  session.observers.add(explainer);
  session.optimise(session.exported(), Goal::Explain);
  return explainer.report(session.program.sources);
}

}  // namespace

Result v1::why(const Job& job, const std::string& rule) {
  return perform(job, [&](Session& session) { return explain(session, rule); });
}

}  // namespace rewrite
