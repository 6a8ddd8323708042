#include "reference/reference.hpp"

#include "harness/catch.hpp"

namespace rewrite::reference {
namespace {

using End = Outcome::End;

Outcome outcome_of(const std::string& body, const Options& options = {}) {
  const Text text(R"(
    (def say Integer (n : Integer) (let (unused (print "<" n ">")) n))
    (def kind String (x : 't) "any")
    (def kind String (v : Vec 't) "vector")
    (def kind String (v : Vec Float) "floats")
    (transformer delay 't (initial : 't) (x : 't) (state (held initial)) (yield held x) (last held))
    (def main Integer () )" +
                  body + ")");
  return text.run("main", options);
}

TEST_CASE("the reference evaluator gives what the manual says") {
  const auto [expression, output] = GENERATE(table<std::string, std::string>({
      {"(tuple (say 1) (let (x (say 2)) x) (if (eq (say 3) 0) 4 5))", "<1><2><3>125"},
      {"(~> (range (say 1)) (drop (say 0)) (take (say 2)))", "<2><0><1>[0]"},
      {"(let ((a 1) (b a)) (let ((a b) (tuple b 2)) (sub a b)))", "-1"},
      {"(loop rows ((i 0)) (loop columns ((j 0)) (if (lt j i) (columns (add j 1)) (if (lt i 3) (rows (add i "
       "1)) j))))",
       "3"},
      {"(while ((i (some 0) (add i (some 1)))) (lt i (missing Integer)) i)", "missing"},
      {"(Vec_init (kind 1) (kind (range 0)) (kind (map to_float (range 0))))", "[any, vector, floats]"},
      {"(div (sumbuild 0 (lam (i : Integer) (to_float (say i)))) 0.0)", "nan"},
      {"(delay 9 (range 2))", "[9, 0, 1]"},
      {"(Vec_init (div -7 2) (mod -7 2) (add 9223372036854775807 1))", "[-3, -1, -9223372036854775808]"},
      {"(mul (felt -1) (felt 2))", "18446744069414584319"},
      {"(build (tuple 2 1) (lam (i : Tuple Integer Integer) i))", "[[0,0], [1,0]]"},
  }));
  const Outcome outcome = outcome_of("(print " + expression + ")");
  CHECK(outcome.end == End::Finished);
  CHECK(outcome.output == output);
}

TEST_CASE("a lenient run goes past only those traps that may be skipped") {
  const auto [expression, strictly, leniently] = GENERATE(table<std::string, End, End>({
      {"(assert false 0)", End::FailedAssert, End::FailedAssert},
      {"(sumbuild 1 (lam (i : Integer) (assert false 0)))", End::FailedAssert, End::FailedAssert},
      {"(size (build 1 (lam (i : Integer) (assert false 0))))", End::FailedAssert, End::Finished},
      {"(index 1 (range 1))", End::OtherTrap, End::Finished},
      {"(size (range 0 1 0))", End::OtherTrap, End::OtherTrap},
      {"(loop again () (again))", End::TooLong, End::TooLong},
  }));
  CHECK(outcome_of(expression).end == strictly);
  CHECK(outcome_of(expression, {.leniency = Leniency()}).end == leniently);
}

}  // namespace
}  // namespace rewrite::reference
