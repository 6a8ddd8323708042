#pragma once

#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>

#include "data/array.hpp"

namespace rewrite::data {

template <class Float, class Number>
bool put_float(char*& packed, Number number) {
  const auto rounded = static_cast<Float>(number);
  put_packed(packed, rounded);
  if constexpr (std::is_floating_point_v<Number>) {
    return rounded == number || std::isnan(number);
  } else {
    // The largest integers round up to a power of two that their own type does not hold.
    return rounded < static_cast<Float>(std::numeric_limits<Number>::max()) &&
           static_cast<Number>(rounded) == number;
  }
}

// Packs a float or a 64-bit integer as that cell, and tells whether it has kept its value.
template <class Number>
bool put_number(char*& packed, Cell cell, Number number) {
  if (cell == Cell::Double) return put_float<double>(packed, number);
  if (cell == Cell::Single) return put_float<float>(packed, number);
  if constexpr (std::is_floating_point_v<Number>) {
    return false;
  } else if (cell == Cell::Bool) {
    put_packed(packed, number != 0);
    return number == 0 || number == 1;
  } else {
    put_packed(packed, number);
    if (cell == Cell::Integer) return std::in_range<std::int64_t>(number);
    return std::cmp_greater_equal(number, 0) && std::cmp_less(number, felt_modulus);
  }
}

}  // namespace rewrite::data
