#include <random>

#include "eval/felt.hpp"
#include "eval/interpreter.hpp"
#include "harness/catch.hpp"
#include "harness/process.hpp"
#include "harness/program.hpp"

namespace rewrite {
namespace {

TEST_CASE("the flat hash round agrees with the one that was written, on random rows") {
  const std::string written = testing::read_text(testing::source_directory() / "docs/examples/hash_round.ks");
  Job job = testing::job_for(written);
  job.pipeline = "constraints";
  job.exports = {"air"};
  Program source;
  Program flat;
  testing::load(source, written);
  testing::load(flat, testing::text_of(optimise(job, GENERATE("flatten", "factor"))));
  REQUIRE(flat.definitions().size() == 1);

  std::seed_seq seed{4};
  std::mt19937_64 random(seed);
  const auto cell = [&] { return Value::of_felt(random() % felt::modulus); };
  const auto row = [&] {
    Value cells = Value::aggregate(Value::Tag::Tuple, 12);
    std::ranges::generate(cells.mutable_components(), cell);
    return cells;
  };
  Interpreter reference(source);
  Interpreter flattened(flat);
  for (int trial = 0; trial < 200; ++trial) {
    const std::vector operands{cell(), cell(), row(), row()};
    const Value expected = reference.call(testing::definition(source, "air"), operands);
    REQUIRE(expected.size() == 24);
    REQUIRE(identical(flattened.call(testing::definition(flat, "air"), operands), expected));
  }
}

}  // namespace
}  // namespace rewrite
