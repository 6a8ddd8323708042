#pragma once

#include <fmt/format.h>

#include <string>

namespace rewrite::testing {

// The pattern for each number from 1 to `count`, which is {0} in it. {1} is the number before.
inline std::string numbered(int count, const std::string& pattern) {
  std::string text;
  for (int i = 1; i <= count; ++i) text += fmt::format(fmt::runtime(pattern), i, i - 1);
  return text;
}

}  // namespace rewrite::testing
