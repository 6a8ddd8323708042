#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rewrite/rewrite.hpp"

namespace rewrite::fuzz {

// The function of shared.ks that stands for work which must not be repeated.
constexpr const char* costly_function = "toil";

// One run of one def.
struct Run {
  enum class End : std::uint8_t { Finished, Trapped, TooLong };

  End end = End::Finished;
  std::string output;
  std::string trap;
  std::int64_t costly_calls = 0;  // only the interpreter counts them
};

struct Runs {
  std::vector<Run> each;
  std::string error;  // why there are none
};

// Of each def that the job exports, each with a limit on its steps. `as_for_cpp` adds the phases that only
// `emit` runs.
Runs run_interpreted(const Job& job, const std::vector<std::int64_t>& steps, bool as_for_cpp = false);

// The same through C++, under AddressSanitizer and UndefinedBehaviorSanitizer.
Runs run_compiled(const Job& job);

}  // namespace rewrite::fuzz
