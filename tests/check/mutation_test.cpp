// Damages the shipped rules, and counts how many of the wrong variants the checker catches.
#include <catch2/catch.hpp>
#include <deque>

#include "check/rule_checker.hpp"
#include "check/test_runner.hpp"
#include "front/rule_reader.hpp"
#include "harness/program.hpp"
#include "syntax/reader.hpp"

namespace rewrite::testing {
namespace {

constexpr std::size_t left_side = 3;
constexpr std::size_t right_side = 4;

class Mutator {
 public:
  std::vector<Form> variants(const Form& rule) {
    std::vector<Form> all;
    for (std::size_t i = left_side; i < rule.size(); ++i) {
      if (i <= right_side) {
        for (const Form& side : damaged(rule[i], i == right_side)) all.push_back(replaced(rule, i, side));
      } else if (rule[i - 1].is(":when")) {
        all.push_back(replaced(rule, i, truth(true)));
        for (std::size_t k = 1; rule[i].starts_with("and") && k < rule[i].size(); ++k)
          all.push_back(replaced(rule, i, replaced(rule[i], k, truth(true))));
      }
    }
    return all;
  }

 private:
  static Form truth(bool value) {
    return {.kind = Form::Kind::Name, .text = Symbol(value ? "true" : "false")};
  }

  Form replaced(Form list, std::size_t index, const Form& item) {
    std::vector<Form>& items = lists_.emplace_back(list.items.begin(), list.items.end());
    items[index] = item;
    list.items = items;
    return list;
  }

  // With one constant changed or, if it `swaps`, two operands exchanged.
  std::vector<Form> damaged(Form form, bool swaps) {
    if (form.is("true") || form.is("false")) return {truth(form.is("false"))};
    if (form.kind == Form::Kind::Integer || form.kind == Form::Kind::Float) {
      form.bits = form.kind == Form::Kind::Integer
                      ? form.bits ^ 1
                      : std::bit_cast<std::int64_t>(std::bit_cast<double>(form.bits) + 1);
      return {form};
    }
    std::vector<Form> all;
    for (std::size_t i = 0; i < form.size(); ++i) {
      for (const Form& item : damaged(form[i], swaps)) all.push_back(replaced(form, i, item));
      if (swaps && i > 1 && to_string(form[i]) != to_string(form[i - 1]))
        all.push_back(replaced(replaced(form, i, form[i - 1]), i - 1, form[i]));
    }
    return all;
  }

  std::deque<std::vector<Form>> lists_;
};

const Form* form_at(Slice<Form> forms, Position position) {
  for (const Form& form : forms) {
    if (form.position == position) return &form;
    if (const Form* inside = form_at(form.items, position)) return inside;
  }
  return nullptr;
}

// A variant is wrong if the usual check says so, or a search ten times as long from another seed.
class Experiment {
 public:
  explicit Experiment(std::size_t stride) : stride_(stride) {
    load(program_, "");
    program_.limits.rewrite_steps = 2000;
    TestRunner runner(program_, {});
    for (const RuleTest& test : program_.tests) runner.run(test);
    for (Rule& rule : program_.rules) damage(rule, runner.tests_firing(rule));
  }

  int caught = 0;
  int missed = 0;
  std::vector<std::string> survivors;

 private:
  void damage(Rule& rule, const std::vector<const RuleTest*>& tests) {
    const Rule original = rule;
    const Form* form = form_at(read_forms(*rule.file, program_.limits, arena_), rule.position);
    for (const Form& variant : mutator_.variants(*form)) {
      try {
        rule =
            read_rule(program_, {&variant, &variant, original.constraints, original.origin, original.file});
      } catch (const Error&) {
        continue;
      }
      if (count_++ % stride_ == 0) judge(rule, tests, to_string(variant));
    }
    rule = original;
  }

  void judge(const Rule& rule, const std::vector<const RuleTest*>& tests, const std::string& text) {
    TestRunner runner(program_, {});
    for (const RuleTest* test : tests) runner.run(*test);
    const std::vector<Change> examples = runner.examples_of(rule);
    const Verdict verdict = usual_.check(rule, examples);
    if (verdict.failed()) {
      ++caught;
    } else if (verdict.outcome != Verdict::Outcome::Proved) {
      const bool is_wrong = thorough_.check(rule, examples).failed();
      missed += is_wrong ? 1 : 0;
      survivors.push_back((is_wrong ? "missed: " : verdict.summary + ": ") + text);
    }
  }

  std::size_t stride_;
  std::size_t count_ = 0;
  Program program_;
  Arena arena_;
  Mutator mutator_;
  RuleChecker usual_{program_, {1, TestOptions().inputs, TestOptions().solver_effort}};
  RuleChecker thorough_{program_, {2, 10 * TestOptions().inputs, 0}};
};

void require_most_caught(const Experiment& experiment) {
  INFO(experiment.caught << " caught, " << experiment.missed << " missed");
  CAPTURE(experiment.survivors);
  REQUIRE(experiment.caught > 50);
  CHECK(experiment.caught * 100 >= (experiment.caught + experiment.missed) * 95);
}

TEST_CASE("a sample of damaged rules is caught") { require_most_caught(Experiment(5)); }

TEST_CASE("all damaged rules are caught", "[.mutants]") { require_most_caught(Experiment(1)); }

}  // namespace
}  // namespace rewrite::testing
