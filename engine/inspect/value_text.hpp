#pragma once

#include <string>

#include "eval/value.hpp"

namespace rewrite {

// How many of a vector's elements, or of the values that pass a box, are shown.
constexpr std::size_t values_shown = 6;

// The start of a value, in a form where no two kinds look alike: `[(1, "a"), (2.0, some true), ...]`.
std::string brief_text(const Value& value, bool single_precision);

}  // namespace rewrite
