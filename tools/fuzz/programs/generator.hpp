#pragma once

#include <cstdint>
#include <string>

namespace rewrite::fuzz {

// Declarations that go with shared_declarations(). Those of different seeds share no name.
struct Sample {
  std::uint64_t seed = 0;
  std::string text;

  // The def that runs it, which has no parameters and prints its results.
  std::string entry() const { return "program" + std::to_string(seed); }
};

enum class Emphasis : std::uint8_t { None, Pipelines, Derivatives };

// A well-typed program that ends. A seed gives the same text everywhere.
Sample generate(std::uint64_t seed, Emphasis emphasis);

}  // namespace rewrite::fuzz
