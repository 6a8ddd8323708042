#include <algorithm>

#include "api/awaited_options.hpp"
#include "explain/explainer.hpp"
#include "testing/test_runner.hpp"

namespace rewrite {
namespace {

// A user's test hides a shipped one of the same name.
std::vector<const RuleTest*> tests_named(const Program& program, const std::string& name) {
  std::vector<const RuleTest*> tests;
  for (const RuleTest& test : program.tests) {
    if (test.name == name) tests.push_back(&test);
  }
  const auto is_shipped = [](const RuleTest* test) { return test->origin == Origin::Library; };
  if (!std::ranges::all_of(tests, is_shipped)) std::erase_if(tests, is_shipped);
  if (!tests.empty()) return tests;

  std::vector<std::string_view> names;
  names.reserve(program.rules.size() + program.tests.size());
  for (const Rule& rule : program.rules) names.push_back(rule.name.text());
  for (const RuleTest& test : program.tests) names.push_back(test.name.text());
  fail({}, "there is no rule named `{}`, and no test{}", name, suggest(name, names));
}

// What the rule did in the test, or without a name what each of its rules did.
std::string explain_test(Session& session, TestRunner& runner, const RuleTest& test, Symbol rule) {
  const Sources& sources = session.program.sources;
  Explainer explainer(rule, test);
  const Verdict verdict = runner.run(test, &explainer);
  return fmt::format("{}: {} {}\n{}{}", sources.describe(test.position), verdict.title(),
                     verdict.failed() ? "fails: " + verdict.summary : "passes", verdict.details,
                     explainer.report(sources));
}

bool uses_rule(const TestRunner& runner, const RuleTest& test, Symbol rule) {
  try {
    return std::ranges::count(runner.rules_of(test), rule, &Rule::name) > 0;
  } catch (const Error&) {
    return false;  // which `rewrite test` reports
  }
}

std::string explain_failing_tests(Session& session, TestRunner& runner, Symbol rule) {
  const std::vector<const SourceFile*> files = session.program_files();
  std::string text;
  for (const RuleTest& test : session.program.tests) {
    const bool is_given = test.origin != Origin::Library || std::ranges::count(files, test.file) > 0;
    if (is_given && uses_rule(runner, test, rule) && runner.run(test).failed())
      text += explain_test(session, runner, test, rule);
  }
  return text;
}

std::string explain_program(Session& session, const Plan& plan, const Rule& rule) {
  const auto has_rule = [&](const Step& step) {
    return std::ranges::find(step.rules, rule.name, &Rule::name) != step.rules.end();
  };
  if (std::ranges::none_of(plan.steps, has_rule)) {
    const std::string options = awaited_options(session)[&rule];
    return fmt::format("\"{}\" is not tried: {}\n", rule.name.text(),
                       options.empty() ? "no phase of this run has it" : "it needs " + options);
  }
  Explainer explainer(rule.name);
  session.observers.add(explainer);
  session.optimise(session.exported(), Goal::Explain);
  return explainer.report(session.program.sources);
}

std::string explain(Session& session, const std::string& name) {
  const Plan plan = session.plan(Goal::Explain);
  Program& program = session.program;
  TestRunner runner(program, session.pipeline().costs);
  const auto rule = std::ranges::find(program.rules, Symbol(name), &Rule::name);
  if (rule == program.rules.end()) {
    std::string text;
    for (const RuleTest* test : tests_named(program, name)) text += explain_test(session, runner, *test, {});
    return text;
  }
  // Tests see the defs as they are written, so they run before the pipeline does.
  std::string tests = explain_failing_tests(session, runner, rule->name);
  if (!tests.empty() && session.exported().empty()) return tests;
  return explain_program(session, plan, *rule) + tests;
}

}  // namespace

Result v1::why(const Job& job, const std::string& name) {
  return perform(job, [&](Session& session) { return explain(session, name); });
}

}  // namespace rewrite
