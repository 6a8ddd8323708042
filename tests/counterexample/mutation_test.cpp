// Damages the shipped rules, and counts how many of the wrong variants the checker catches. The checker is
// not its own judge: a variant that it lets through counts as missed, unless Z3 proves it or harmless.txt
// says why it is right.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <set>

#include "front/rule_reader.hpp"
#include "harness/catch.hpp"
#include "harness/program.hpp"
#include "mutator.hpp"
#include "syntax/reader.hpp"
#include "testing/rule_checker.hpp"
#include "testing/test_runner.hpp"

namespace rewrite::testing {
namespace {

std::set<std::string> harmless_mutants() {
  std::set<std::string> lines;
  std::ifstream file(REWRITE_SOURCE_DIR "/tests/counterexample/harmless.txt");
  for (std::string line; std::getline(file, line);) {
    if (!line.empty() && !line.starts_with('#')) lines.insert(line);
  }
  return lines;
}

struct Tally {
  std::size_t caught = 0;
  std::size_t proved = 0;
  std::size_t dead = 0;  // too ill typed to fire even in its own tests, which the report says
  std::vector<std::string> survived;
};

// Each rule gets a Program of its own, since a Program keeps every term that a search has made.
class Experiment {
 public:
  explicit Experiment(Tally& tally) : tally_(tally) {
    load(program_, "");
    program_.limits.rewrite_steps = 2000;
  }

  void damage(std::size_t index, const std::vector<Position>& tests) {
    Rule& rule = program_.rules[index];
    const Rule original = rule;
    const Form* form = form_at(read_forms(*rule.file, program_.limits, arena_), rule.position);
    for (const Mutant& mutant : mutator_.mutants(*form)) {
      try {
        rule = read_rule(program_,
                         {&mutant.form, &mutant.form, original.constraints, original.origin, original.file});
      } catch (const Error&) {
        continue;
      }
      judge(rule, tests, mutant);
    }
  }

 private:
  // As `rewrite test` does, except that a test which now fails is no catch.
  void judge(const Rule& rule, const std::vector<Position>& tests, const Mutant& mutant) {
    TestRunner runner(program_, {});
    for (const RuleTest& test : program_.tests) {
      if (std::ranges::count(tests, test.position) > 0) runner.run(test);
    }
    const Verdict::Outcome outcome = checker_.check(rule, runner.examples_of(rule)).outcome;
    if (outcome == Verdict::Outcome::Failed) {
      ++tally_.caught;
    } else if (outcome == Verdict::Outcome::Proved) {
      ++tally_.proved;
    } else if (outcome == Verdict::Outcome::NotChecked && runner.tests_firing(rule).empty()) {
      ++tally_.dead;
    } else {
      tally_.survived.push_back(fmt::format("{}: {}", rule.name.text(), mutant.damage));
    }
  }

  Tally& tally_;
  Program program_;
  Arena arena_;
  Mutator mutator_;
  RuleChecker checker_{program_, {1, TestOptions().inputs, TestOptions().solver_effort}};
};

Tally damage_every_rule() {
  Program program;
  load(program, "");
  TestRunner runner(program, {});
  for (const RuleTest& test : program.tests) runner.run(test);
  Tally tally;
  for (std::size_t index = 0; index < program.rules.size(); ++index) {
    std::vector<Position> tests;
    for (const RuleTest* test : runner.tests_firing(program.rules[index])) tests.push_back(test->position);
    Experiment(tally).damage(index, tests);
  }
  return tally;
}

TEST_CASE("the checker catches 95% of the damaged rules that are wrong", "[mutants]") {
  const Tally tally = damage_every_rule();
  std::set<std::string> unmet = harmless_mutants();
  const std::set<std::string> harmless = unmet;
  std::vector<std::string> missed;
  for (const std::string& mutant : tally.survived) {
    if (!harmless.contains(mutant)) missed.push_back(mutant);
    unmet.erase(mutant);
  }
  INFO(tally.caught << " caught, " << missed.size() << " missed, " << tally.survived.size() - missed.size()
                    << " harmless, " << tally.proved << " proved, " << tally.dead << " dead; missed:\n"
                    << fmt::format("{}", fmt::join(missed, "\n")));
  // A line that matches no survivor is out of date, or was never true.
  CAPTURE(unmet);
  CHECK(unmet.empty());
  REQUIRE(tally.caught > 200);
  CHECK(tally.caught * 100 >= (tally.caught + missed.size()) * 95);
}

}  // namespace
}  // namespace rewrite::testing
