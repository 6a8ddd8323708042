#include "match/rule_set.hpp"

#include "harness/catch.hpp"
#include "harness/program.hpp"
#include "match/scope.hpp"

namespace rewrite {

TEST_CASE("only the rules whose heads agree with a term are candidates") {
  std::string text = "(def f Integer (x : Integer) (add (neg x) 7))\n";
  for (int k = 0; k < 50; ++k) {
    text += fmt::format("(rule \"neg.{0}\" (x : Integer) (add (neg x) {0}) x)\n", k);
    text += fmt::format("(rule \"abs.{0}\" (x : Integer) (add (abs x) {0}) x)\n", k);
  }
  text += "(rule \"any\" ((x : Integer) (y : Integer)) (add x y) x)";
  Program program;
  testing::load(program, text);
  std::vector<const Rule*> own;
  for (const Rule& rule : program.rules) {
    if (rule.origin == Origin::Program) own.push_back(&rule);
  }

  const RuleSet rules(own);
  RuleIndex::Candidates found;
  rules.index().candidates(testing::definition(program, "f").body.body(), false, Scope(), found);
  std::ranges::sort(found);
  REQUIRE(found.size() == 2);
  CHECK(found[0]->rule->name.text() == "neg.7");
  CHECK(found[1]->rule->name.text() == "any");
}

}  // namespace rewrite
