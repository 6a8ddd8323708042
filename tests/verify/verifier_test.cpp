#include "harness/catch.hpp"
#include "harness/program.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

TEST_CASE("--verify names the rule that broke a function") {
  const std::string kind = GENERATE("rule", "equiv");
  Job job = job_for("(rule \"right\" (x : Integer) (mul x 1) x) (" + kind +
                    " \"wrong\" (x : Integer) (bit_and (neg x) 6) (neg x))" +
                    "(def f Integer (n : Integer) (mul (bit_and (neg (mul n 1)) 6) 1))");
  job.verify = true;
  CHECK_THAT(errors_of(optimise(job)), Contains("the rule \"wrong\" breaks `f`") && Contains("n = 1\n"));
  job.disabled_rules = {"wrong"};
  CHECK(optimise(job).status == Status::Success);
}

}  // namespace
}  // namespace rewrite::testing
