#include "harness/catch.hpp"
#include "harness/report.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;
using Catch::EndsWith;

TEST_CASE("a wrong rule gets a small counterexample") {
  const auto [rule, evidence] = GENERATE(table<std::string, std::string>({
      {"(x : Float) (sub 0.0 x) (neg x)", "x = 0.0\n"},
      {"(x : Integer) (lt x (add x 1)) true", "x = 9223372036854775807\n"},
      {"((x : Integer) (k : Integer)) (mod (mul x k) k) 0 :when (gt k 0)", "changes the result"},
      {"(v : Vec 't) (reverse v) v", "changes the result"},
      {"((x : 't) (rest : 't) ...) (first (reverse (Vec_init x rest ...))) x", "changes the result"},
      {"((n : Integer) (e : Lam Integer Integer)) (sumbuild n (lam (i : Integer) (abs (e i))))"
       "(abs (sumbuild n (lam (i : Integer) (e i))))",
       "changes the result"},
      {"((f : Lam Integer Integer) (x : Integer)) (f (neg x)) (neg (f x))", "f = "},
      {"((c : Bool) (d : Bool)) (if c d false) (and c d)", "adds a trap"},
      {"((c : Bool) (x : 't)) (assert c x) x", "loses a trap"},
      {"((i : Integer) (n : Integer) (x : 't)) (index i (constVec n x)) x", "loses a trap"},
      {"((i : Integer) (n : Integer)) (stream (range n) ($element i)) i", "loses a trap"},
      {"(x : Integer) (abs x) (loop go ((y x)) (if (lt y 0) (go y) y))", "it never ends"},
      {"(x : Integer) (print x) 0 :effects", "changes what is printed"},
      {"((x : Float) (y : Float)) (exp (add x y)) (add (exp x) (exp y)) :fast-math", "changes the result"},
  }));
  CHECK_THAT(report_on("(rule \"r\" " + rule + ")"), Contains(evidence) && EndsWith("0 passed, 1 failed\n"));
}

TEST_CASE("a right rule is tested") {
  const std::string rule =
      GENERATE("((i : Integer) (v : Vec Integer)) (mul 0 (index i v)) 0",
               "((f : Lam 'a 'b) (t : Tensor 'n 'a)) (size (map f t)) (size t)",
               "((n : Integer) (v : Vec 't)) (take n v) v :when (gte n (size v))",
               "((x : Float) (y : Float)) (exp (add x y)) (mul (exp x) (exp y)) :fast-math");
  CHECK_THAT(report_on("(rule \"r\" " + rule + ")"),
             Contains("\"r\": tested on") && EndsWith("1 passed, 0 failed\n"));
}

TEST_CASE("a rule that was never exercised is not called tested") {
  CHECK_THAT(report_on("(edef kernel Float Float) (rule \"r\" (x : Float) (kernel (kernel x)) x)"),
             Contains("not checked") && Contains("kernel") && Contains("no test fires \"r\""));
  CHECK_THAT(report_on("(rule \"r\" (x : Integer) (neg x) x :when (lt x x))"), Contains("not checked"));
  CHECK_THAT(report_on("(rule \"r\" ((n : Index 'n) (x : 't)) (constVec n x) (build x n))"),
             Contains("not checked") && Contains("the right side cannot be built: no `build` takes"));
}

TEST_CASE("a trap inside a function that the left side calls must survive") {
  CHECK_THAT(report_on("(def root Float (x : Float) (assert (gte x 0.0) (sqrt x)))"
                       "(rule \"r\" (x : Float) (root x) (sqrt x))"),
             Contains("loses a trap"));
}

TEST_CASE("the same seed gives the same report") {
  const std::string rule = "(rule \"r\" ((p : Lam 't Bool) (v : Vec 't)) (take_while p v) (filter p v))";
  CHECK(report_on(rule) == report_on(rule));
}

}  // namespace
}  // namespace rewrite::testing
