#include "harness/catch.hpp"
#include "harness/report.hpp"
#include "smt/solver.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;
using Catch::EndsWith;

TEST_CASE("Z3 is installed") { CHECK(Solver().run("(check-sat)") == "sat\n"); }

TEST_CASE("the solver proves and refutes") {
  CHECK_THAT(report_on("(rule \"r\" (x : Integer) (mod x 8) (bit_and x 7) :when (gte x 0))", {}),
             Contains("\"r\": proved"));
  CHECK_THAT(
      report_on("(rule \"r\" ((x : Felt) (y : Felt)) (mul (add x y) x) (add (mul x x) (mul y x)))", {}),
      Contains("\"r\": proved"));
  CHECK_THAT(report_on("(rule \"r\" (x : Integer) (ne (mul x 7) 864197523) true)", {}),
             Contains("x = 123456789\n"));
  // The solver knows nothing of `cos`, so its model is no counterexample.
  CHECK_THAT(report_on("(rule \"r\" (x : Float) (cos (neg x)) (cos x))", {}),
             Contains("not proved") && EndsWith(" 0 failed\n"));
}

// Each is wrong only where k is 1234567, which no search meets.
TEST_CASE("a proof covers traps and effects") {
  const auto [rule, evidence] = GENERATE(table<std::string, std::string>({
      {"(x : Integer)) (assert (ne (mul k 3) 3703701) x) x", "loses a trap of an assert"},
      {"(x : 't)) (assert (ne (mul k 3) 3703701) x) x", "loses a trap of an assert"},
      {"(x : Bool)) (if (eq (mul k 3) 3703701) false x) (and x (ne (mul k 3) 3703701))", "adds a trap"},
      {") (if (eq (mul k 3) 3703701) (send k) k) k :effects", "changes the effects"},
      {"(x : Integer)) (if (eq (mul k 3) 3703701) (let (unused x) 0) 0) 0 :effects", "changes the effects"},
  }));
  CHECK_THAT(report_on("(edef send Integer Integer :effect :means (lam (x : Integer) x))"
                       "(rule \"r\" ((k : Integer) " +
                           rule + ")",
                       {}),
             Contains(evidence) && Contains("k = 1234567\n"));
}

TEST_CASE("a rule that keeps its traps and effects is proved") {
  const std::string rule =
      GENERATE("(neg (assert c x)) (assert c (neg x))", "(if c x 0) (mul x (if c 1 0)) :when ($total x)",
               "(if c (send x) (send x)) (send x) :effects");
  CHECK_THAT(report_on("(edef send Integer Integer :effect :means (lam (x : Integer) x))"
                       "(rule \"r\" ((c : Bool) (x : Integer)) " +
                           rule + ")",
                       {}),
             Contains("\"r\": proved"));
}

TEST_CASE("a rule whose guard nothing satisfies never applies") {
  const std::string rule = GENERATE("(x : Integer) (neg x) x :when (and (gt x 1) (lt x 2))",
                                    "(x : Integer) (neg x) x :when (and ($const x) (not ($const x)))",
                                    "(x : Float) (neg x) x :fast-math :when (lt x x)",
                                    "(v : Vec 't) (reverse v) v :when (lt (size v) 0)",
                                    "((f : Lam 't 't) (v : Vec 't)) (map f v) v :when false");
  CHECK_THAT(report_on("(rule \"r\" " + rule + ")", {}),
             Contains("\"r\": never applies") && Contains("0 proved") && EndsWith("1 passed, 0 failed\n"));
}

TEST_CASE("a guard that only a very long sequence satisfies still applies") {
  const std::string rule =
      GENERATE("((x : Integer) ...) (size (Vec_init x ...)) 0 :when (gt ($count x ...) 5000)",
               "(t : Tuple 'ts ...) (eq t t) false :when (gt ($count 'ts ...) 5000)");
  CHECK_THAT(report_on("(rule \"r\" " + rule + ")", {}), Contains("\"r\": not checked"));
}

}  // namespace
}  // namespace rewrite::testing
