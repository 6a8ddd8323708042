#include "testing/test_runner.hpp"

#include <algorithm>

#include "counterexample/firing_gate.hpp"
#include "directed/rewriter.hpp"
#include "egraph/saturate.hpp"
#include "front/facts.hpp"
#include "pipeline/rule_names.hpp"
#include "print/printer.hpp"
#include "support/assign.hpp"
#include "syntax/render.hpp"
#include "testing/diff.hpp"
#include "testing/goals.hpp"
#include "testing/without_lets.hpp"

namespace rewrite {
namespace {

constexpr std::size_t largest_diffed_term = 2000;
constexpr std::ptrdiff_t diffed_width = page_width - 10;  // each line gains a margin

std::string shown(const RuleTest& test, Term lambda) {
  return to_pretty_string(test.input->starts_with("def") ? lambda : lambda.body(), largest_diffed_term,
                          diffed_width);
}

std::string names_of(const std::vector<const Rule*>& rules) {
  std::string names;
  for (const Rule* rule : rules) names += fmt::format("{}{}", names.empty() ? "" : ", ", rule->name.text());
  return names;
}

}  // namespace

Verdict TestRunner::run(const RuleTest& test, Observer* watcher) {
  const Assign watching(watcher_, watcher);
  Verdict verdict{.subject = test.is_goal ? Verdict::Subject::Goal : Verdict::Subject::Test,
                  .name = test.name,
                  .position = test.position,
                  .outcome = Verdict::Outcome::Failed};
  try {
    test.is_goal ? judge_goal(test, verdict) : judge(test, verdict);
  } catch (const Error& error) {
    verdict.summary = "it could not be run";
    for (const Problem& problem : error.problems) verdict.details += render(problem, program_.sources);
  }
  return verdict;
}

std::vector<Change> TestRunner::examples_of(const Rule& rule) {
  constexpr std::size_t most_examples = 12;
  std::vector<Change> examples;
  for (const RuleTest* test : tests_firing(rule)) {
    if (test->is_goal) continue;  // its rules need not stop when they are directed
    const Term input = program_.elaborate_test(*test, *test->input);
    const auto through = [&](FiringGate&& gate) {
      return std::pair(rewrite_definition(program_, compiled_for(*test), input, {.observer = &gate}),
                       std::move(gate.passed));
    };
    const std::vector<FiringGate::Passed> all = through(FiringGate()).second;
    for (std::size_t i = 0; i < all.size() && examples.size() < most_examples; ++i) {
      if (all[i].rule == &rule)
        examples.push_back({through(FiringGate(i)).first, through(FiringGate(i + 1)).first});
    }
    if (examples.size() == most_examples) break;
  }
  return examples;
}

const RuleSet& TestRunner::compiled_for(const RuleTest& test) {
  if (std::vector<const Rule*> rules = rules_of(test); !compiled_ || rules != rules_) {
    rules_ = std::move(rules);
    compiled_ = std::make_unique<RuleSet>(rules_);
  }
  return *compiled_;
}

void TestRunner::judge(const RuleTest& test, Verdict& verdict) {
  const Term input = program_.elaborate_test(test, *test.input);
  const Term expected = test.expected != nullptr ? program_.elaborate_test(test, *test.expected) : Term();
  fired_.clear();
  const Term result = rewrite(test, input, expected);
  for (const Rule* rule : fired_) tests_firing_[rule].push_back(&test);

  if (expected ? !fired_.empty() && matches(test, result, expected) : fired_.empty()) {
    verdict.outcome = Verdict::Outcome::Passed;
  } else if (fired_.empty()) {
    verdict.summary = "no rule fired";
    verdict.details =
        fmt::format("  - expected, + got\n{}", line_diff(shown(test, expected), shown(test, result)));
  } else {
    verdict.summary = expected ? "the result is not the expected term" : "a rule fired";
    verdict.details = fmt::format("  - expected, + got\n{}  fired: {}\n",
                                  line_diff(shown(test, expected ? expected : input), shown(test, result)),
                                  names_of(fired_));
  }
}

void TestRunner::judge_goal(const RuleTest& goal, Verdict& verdict) {
  fired_.clear();
  const Decision decision = decide(program_, compiled_for(goal), goal, {.costs = costs_}, this);
  for (const Rule* rule : fired_) tests_firing_[rule].push_back(&goal);
  if (decision.is_proved) {
    verdict.outcome = Verdict::Outcome::Passed;
  } else {
    verdict.summary = why_not_proved(decision);
    verdict.details = cheapest_forms(decision);
  }
}

// As in a pipeline, the directed rules go first, and then saturation has its turn if any rule waits for it.
Term TestRunner::rewrite(const RuleTest& test, Term input, Term expected) {
  const RuleSet& rules = compiled_for(test);
  const RewriteContext context{.observer = this};
  const auto is_done = [&](Term term) {
    return !fired_.empty() && (!expected || matches(test, term, expected));
  };
  const Term directed = rewrite_definition(program_, rules, input, context);
  if (is_done(directed) || std::ranges::none_of(rules_, &Rule::saturates)) return directed;
  // Cost cannot choose between `(add x y)` and `(add y x)`, so it is enough that the e-graph holds the term.
  const SaturationResult result = saturate(
      program_, rules, {{directed}}, {.costs = costs_, .sought = test.exact ? Term() : expected}, context);
  if (result.holds_sought) return expected;
  const Term cheapest = result.lambdas[0];
  return is_done(cheapest) ? cheapest : rewrite_definition(program_, rules, cheapest, context);
}

bool TestRunner::matches(const RuleTest& test, Term result, Term expected) {
  return test.exact ? equal(result, expected) : equal_up_to_lets(program_.graph, result, expected);
}

std::vector<const Rule*> TestRunner::rules_of(const RuleTest& test) const {
  std::vector<const Rule*> rules;
  const std::vector<const SourceFile*> files = program_.with_imports(*test.file);
  for (const Rule& rule : program_.rules) {
    if (test.is_goal && rule.origin == Origin::RuleFile && std::ranges::count(files, rule.file) == 0)
      rules.push_back(&rule);
  }
  for (const SourceFile* file : files) {
    for (const Rule& rule : program_.rules) {
      if (rule.file == file && (test.rules == nullptr || rule.purpose != Rule::Purpose::Rewrite))
        rules.push_back(&rule);
    }
  }
  for (const Form& name : test.rules != nullptr ? test.rules->items : std::span<const Form>()) {
    std::vector<const Rule*> named;
    std::vector<std::string_view> others;
    for (const Rule& rule : program_.rules) {
      if (is_named(rule, name.text.text())) named.push_back(&rule);
      others.push_back(rule.name.text());
    }
    if (named.empty())
      fail(name.position, "there is no rule named `{}`{}", name.text.text(),
           suggest(name.text.text(), others));
    // A user's rule hides a shipped one of the same name.
    const auto is_shipped = [](const Rule* rule) { return rule->origin == Origin::Library; };
    if (test.origin != Origin::Library && !std::ranges::all_of(named, is_shipped))
      std::erase_if(named, is_shipped);
    std::ranges::copy_if(named, std::back_inserter(rules),
                         [](const Rule* rule) { return rule->purpose == Rule::Purpose::Rewrite; });
  }
  return with_inferences(program_, std::move(rules));
}

void TestRunner::fired(const Rule& rule, Term before, Term after) {
  fired_often(rule, 1);
  if (watcher_ != nullptr) watcher_->fired(rule, before, after);
}

void TestRunner::missed(const Rule& rule, Term term, const Miss& miss) {
  if (explains(rule)) watcher_->missed(rule, term, miss);
}

void TestRunner::fired_often(const Rule& rule, std::int64_t count) {
  if (count > 0 && std::ranges::find(fired_, &rule) == fired_.end()) fired_.push_back(&rule);
}

}  // namespace rewrite
