#pragma once

#include <span>

#include "eval/value.hpp"
#include "ir/term.hpp"
#include "support/containers.hpp"
#include "support/source.hpp"

namespace rewrite::eval {

// What a primitive needs to know besides its operands.
struct Site {
  Position position;  // for a trap
  bool single_precision = false;
};

// Whether it takes one or two scalars, or for `eq` and `ne` any data, and gives a scalar.
constexpr bool is_scalar(Primitive primitive) {
  return primitive >= Primitive::Add && primitive <= Primitive::Pow;
}

Value value_of_literal(Term literal);

// A primitive of one operand ignores the second.
Value apply_scalar(Primitive primitive, const Value& a, const Value& b, Site site);

// Any primitive but `build`, `print` and `tap`, which need the machine. It may move from the operands.
Value apply_primitive(Primitive primitive, std::span<Value> operands, Site site);

// The extents that the size of a tensor stands for. Traps if one is negative.
SmallVector<std::int64_t> extents_of(const Value& size, Position at);

// Where an element is among the items of a tensor. Traps if the index is out of range.
std::size_t offset_of(Slice<std::int64_t> index, Slice<std::int64_t> extents, Position at);

[[noreturn]] void trap_out_of_range(std::int64_t index, std::int64_t extent, Position at);

constexpr std::int64_t wrapping_add(std::int64_t a, std::int64_t b) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
}
constexpr std::int64_t wrapping_subtract(std::int64_t a, std::int64_t b) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b));
}
constexpr std::int64_t wrapping_multiply(std::int64_t a, std::int64_t b) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b));
}

}  // namespace rewrite::eval
