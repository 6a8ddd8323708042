#pragma once

#include <cstdint>
#include <limits>

#include "ir/primitive.hpp"

namespace rewrite {

// The values that an Integer may have, both ends included.
struct Range {
  std::int64_t low = std::numeric_limits<std::int64_t>::min();
  std::int64_t high = std::numeric_limits<std::int64_t>::max();

  friend bool operator==(Range, Range) = default;
};

// Of a primitive on two Integers.
Range range_of(Primitive primitive, Range a, Range b);

}  // namespace rewrite
