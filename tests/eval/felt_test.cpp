#include "eval/felt.hpp"

#include <random>
#include <vector>

#include "harness/catch.hpp"

namespace rewrite {
namespace {

std::vector<std::uint64_t> samples() {
  std::vector<std::uint64_t> values{
      0, 1, 2, 0xFFFF'FFFF, 1ULL << 32U, 1ULL << 48U, 1ULL << 63U, felt::modulus - 2, felt::modulus - 1};
  std::seed_seq seed{1};
  std::mt19937_64 random(seed);
  while (values.size() < 60) values.push_back(random() % felt::modulus);
  return values;
}

TEST_CASE("field arithmetic agrees with 128-bit remainders") {
  for (const std::uint64_t a : samples()) {
    const __uint128_t wide = a;
    for (const std::uint64_t b : samples()) {
      CAPTURE(a, b);
      REQUIRE(felt::add(a, b) == static_cast<std::uint64_t>((wide + b) % felt::modulus));
      REQUIRE(felt::subtract(a, b) == static_cast<std::uint64_t>((wide + felt::modulus - b) % felt::modulus));
      REQUIRE(felt::multiply(a, b) == static_cast<std::uint64_t>(wide * b % felt::modulus));
    }
  }
}

TEST_CASE("every Felt has an Integer that gives it back") {
  for (const std::uint64_t value : samples()) CHECK(felt::from_integer(felt::to_integer(value)) == value);
  CHECK(felt::to_integer(felt::modulus - 1) == -1);
}

}  // namespace
}  // namespace rewrite
