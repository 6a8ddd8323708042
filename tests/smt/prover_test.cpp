#include "harness/catch.hpp"
#include "harness/report.hpp"
#include "smt/solver.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;
using Catch::EndsWith;

TEST_CASE("the solver proves and refutes") {
  if (Solver::open() == nullptr) {
    CHECK_THAT(report_on("(rule \"r\" (x : Integer) (neg (neg x)) x)", {}), Contains("is not installed"));
    return;
  }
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

}  // namespace
}  // namespace rewrite::testing
