#pragma once

#include <memory>
#include <vector>

#include "counterexample/comparison.hpp"
#include "front/function_table.hpp"
#include "front/program.hpp"
#include "match/rule_set.hpp"
#include "rule/observer.hpp"
#include "testing/verdict.hpp"

namespace rewrite {

// Runs `test`s and `goal`s, and remembers which rules they fire.
class TestRunner : private Observer {
 public:
  TestRunner(Program& program, CostTable costs) : program_(program), costs_(std::move(costs)) {}

  // A mistake in the test's terms, or rules that never stop, fail that test alone. The watcher is told of
  // firings and misses.
  Verdict run(const RuleTest& test, Observer* watcher = nullptr);
  // Throws an Error if its `:rules` names one that does not exist.
  std::vector<const Rule*> rules_of(const RuleTest& test) const;

  const std::vector<const RuleTest*>& tests_firing(const Rule& rule) { return tests_firing_[&rule]; }
  // The whole term before and after some of the rule's firings in the tests so far.
  std::vector<Change> examples_of(const Rule& rule);

 private:
  void judge(const RuleTest& test, Verdict& verdict);
  void judge_goal(const RuleTest& goal, Verdict& verdict);
  Term rewrite(const RuleTest& test, Term input, Term expected);
  const RuleSet& compiled_for(const RuleTest& test);
  bool matches(const RuleTest& test, Term result, Term expected);
  void fired(const Rule& rule, Term before, Term after) override;
  void fired_often(const Rule& rule, std::int64_t count) override;
  bool wants_terms() const override { return watcher_ != nullptr && watcher_->wants_terms(); }
  bool explains(const Rule& rule) const override { return watcher_ != nullptr && watcher_->explains(rule); }
  void missed(const Rule& rule, Term term, const Miss& miss) override;

  Program& program_;
  CostTable costs_;
  Observer* watcher_ = nullptr;
  std::vector<const Rule*> rules_;  // of the latest test; the next often has the same
  std::unique_ptr<RuleSet> compiled_;
  std::vector<const Rule*> fired_;  // in the current test, each once
  Map<const Rule*, std::vector<const RuleTest*>> tests_firing_;
};

}  // namespace rewrite
