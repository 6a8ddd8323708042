#include "harness/catch.hpp"
#include "harness/program.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

TEST_CASE("check warns of shadowed rules and unused variables") {
  const auto warnings = [](const std::string& text) { return errors_of(check(job_for(text))); };
  const std::string general = "(rule \"general\" ((x : Integer) (y : Integer)) (sub x y) (add x (neg y)))";
  const std::string special = "(rule \"special\" (x : Integer) (sub x x) 0)";
  CHECK_THAT(warnings(general + special),
             Contains("warning: the rule \"special\" is always shadowed by \"general\""));
  CHECK(warnings(special + general).empty());
  CHECK(warnings(general + "(rule \"real\" (x : Float) (sub x 0.0) x)").empty());
  CHECK_THAT(warnings("(rule \"r\" ((x : Integer) (y : Integer)) (mul x 0) 0)"),
             Contains("`y` is never used"));
}

TEST_CASE("every command warns of two rules of one name") {
  const std::string first = "(rule \"mul.one\" (x : Integer) (bit_or x 0) x)\n";
  const Job job = job_for(first + "(equiv \"mul.one\" (x : Integer) (bit_xor x 0) x)");
  for (const Result& result : {check(job), optimise(job), test(job)}) {
    CHECK(result.status == Status::Success);
    CHECK_THAT(errors_of(result),
               Contains("test.ks:2:1: warning: there is already a rule named \"mul.one\"") &&
                   Contains("test.ks:1:1: note"));
  }
  CHECK(errors_of(check(job_for(first))).empty());
}

TEST_CASE("why gives the cause of each near miss") {
  const std::string rules = R"(
    (rule "ahead" () (div 8 2) 4)
    (rule "half" (x : Integer) (div x 2) (shr x 1) :when (gte x 0)))";
  const auto [body, cause] = GENERATE(table<std::string, std::string>({
      {"(div (size v) 2)", "fired in phase own-rules"},
      {"(div n 3)", "the rule wants 2, and found 3"},
      {"(div n 2)", "the guard (gte x 0)"},
      {"(to_integer (div (index 0 v) 2.0))", "(Tuple Float Float) is not (Tuple Integer Integer)"},
      {"(div 8 2)", "\"ahead\" got there first"},
      {"n", "no term has the head"},
  }));
  CHECK_THAT(
      text_of(why(job_for(rules + "(def f Integer ((n : Integer) (v : Vec Float)) " + body + ")"), "half")),
      Contains(cause));
}

TEST_CASE("why follows the phases that run only for C++, and names the option that a rule awaits") {
  const Job job = job_for(R"((def steps (Vec Float) (v : Vec Float)
    (build (size v) (lam (i : Integer) (if (eq i 0) 0.0 (sub (index i v) (index (sub i 1) v)))))))");
  CHECK_THAT(text_of(why(job, "peel.build")), Contains("fired in phase split"));
  CHECK_THAT(text_of(why(job, "parallel.build")), Contains("it needs --parallel"));
}

}  // namespace
}  // namespace rewrite::testing
