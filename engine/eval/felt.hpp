#pragma once

#include <cstdint>

#include "types/type.hpp"

// The field of 2^64 - 2^32 + 1 elements. Operands and results are below the modulus.
namespace rewrite::felt {

constexpr std::uint64_t modulus = felt_modulus;

constexpr std::uint64_t from_integer(std::int64_t value) {
  return static_cast<std::uint64_t>(value) + (value < 0 ? modulus : 0);
}

// An Integer that from_integer maps to the value: itself, if it is below 2^63.
constexpr std::int64_t to_integer(std::uint64_t value) {
  return static_cast<std::int64_t>(value >> 63U == 0 ? value : value - modulus);
}

constexpr std::uint64_t subtract(std::uint64_t a, std::uint64_t b) { return a - b + (a < b ? modulus : 0); }
constexpr std::uint64_t negate(std::uint64_t a) { return subtract(0, a); }
constexpr std::uint64_t add(std::uint64_t a, std::uint64_t b) { return subtract(a, negate(b)); }

// In this field 2^64 is 2^32 - 1 and 2^96 is -1, so the 128-bit product reduces without a division.
constexpr std::uint64_t multiply(std::uint64_t a, std::uint64_t b) {
  const __uint128_t product = static_cast<__uint128_t>(a) * b;
  const auto low = static_cast<std::uint64_t>(product);
  const std::uint64_t middle = static_cast<std::uint32_t>(product >> 64U);
  const auto high = static_cast<std::uint64_t>(product >> 96U);
  return add(subtract(low >= modulus ? low - modulus : low, high), (middle << 32U) - middle);
}

}  // namespace rewrite::felt
