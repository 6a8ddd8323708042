#include "eval/primitives.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "eval/felt.hpp"
#include "eval/format.hpp"
#include "eval/trap.hpp"

namespace rewrite::eval {
namespace {

using Tag = Value::Tag;

[[noreturn]] void not_implemented() {
  throw std::logic_error("a primitive has operands that it does not take");
}

template <class Number>
Value order(Primitive primitive, Number a, Number b) {
  switch (primitive) {
    case Primitive::Lt: return Value::of_bool(a < b);
    case Primitive::Lte: return Value::of_bool(a <= b);
    case Primitive::Gt: return Value::of_bool(a > b);
    case Primitive::Gte: return Value::of_bool(a >= b);
    default: not_implemented();
  }
}

// The least Integer divided by -1 overflows in C++, so -1 is taken apart.
std::int64_t divide(Primitive primitive, std::int64_t a, std::int64_t b, Position at) {
  if (b == 0) throw Trap(at, "division by zero");
  if (primitive == Primitive::Div) return b == -1 ? wrapping_subtract(0, a) : a / b;
  return b == -1 ? 0 : a % b;
}

Value on_integers(Primitive primitive, std::int64_t a, std::int64_t b, Site site) {
  constexpr std::int64_t shift_mask = 63;
  switch (primitive) {
    case Primitive::Add: return Value::of_integer(wrapping_add(a, b));
    case Primitive::Sub: return Value::of_integer(wrapping_subtract(a, b));
    case Primitive::Mul: return Value::of_integer(wrapping_multiply(a, b));
    case Primitive::Neg: return Value::of_integer(wrapping_subtract(0, a));
    case Primitive::Abs: return Value::of_integer(a < 0 ? wrapping_subtract(0, a) : a);
    case Primitive::Div:
    case Primitive::Mod: return Value::of_integer(divide(primitive, a, b, site.position));
    case Primitive::BitAnd: return Value::of_integer(a & b);
    case Primitive::BitOr: return Value::of_integer(a | b);
    case Primitive::BitXor: return Value::of_integer(a ^ b);
    case Primitive::Shl: return Value::of_integer(a << (b & shift_mask));
    case Primitive::Shr: return Value::of_integer(a >> (b & shift_mask));
    case Primitive::ToFloat:
      return Value::of_float(site.single_precision ? static_cast<float>(a) : static_cast<double>(a));
    case Primitive::ToFelt: return Value::of_felt(felt::from_integer(a));
    default: return order(primitive, a, b);
  }
}

Value truncate(double value, Position at) {
  constexpr double bound = 0x1p63;
  if (value >= -bound && value < bound) return Value::of_integer(static_cast<std::int64_t>(value));
  throw Trap(at, fmt::format("the value {} does not fit in an Integer", to_string(Value::of_float(value))));
}

// std::lgamma writes the sign to a global, which two threads must not do at once.
double log_gamma(double x) {
  int sign = 0;
  return lgamma_r(x, &sign);
}
float log_gamma(float x) {
  int sign = 0;
  return lgammaf_r(x, &sign);
}

template <class Real>
Value on_floats(Primitive primitive, const Value& first, const Value& second, Position at) {
  const auto a = static_cast<Real>(first.floating());
  if (primitive == Primitive::Pow) {
    const double exponent = second.is(Tag::Float) ? second.floating() : static_cast<double>(second.integer());
    return Value::of_float(static_cast<Real>(std::pow(first.floating(), exponent)));
  }
  const auto b = static_cast<Real>(second.floating());
  switch (primitive) {
    case Primitive::Add: return Value::of_float(a + b);
    case Primitive::Sub: return Value::of_float(a - b);
    case Primitive::Mul: return Value::of_float(a * b);
    case Primitive::Div: return Value::of_float(a / b);
    case Primitive::Neg: return Value::of_float(-a);
    case Primitive::Abs: return Value::of_float(std::abs(a));
    case Primitive::Exp: return Value::of_float(std::exp(a));
    case Primitive::Expm1: return Value::of_float(std::expm1(a));
    case Primitive::Log: return Value::of_float(std::log(a));
    case Primitive::Log1p: return Value::of_float(std::log1p(a));
    case Primitive::Sin: return Value::of_float(std::sin(a));
    case Primitive::Cos: return Value::of_float(std::cos(a));
    case Primitive::Tan: return Value::of_float(std::tan(a));
    case Primitive::Atan2: return Value::of_float(std::atan2(a, b));
    case Primitive::Cosh: return Value::of_float(std::cosh(a));
    case Primitive::Tanh: return Value::of_float(std::tanh(a));
    case Primitive::Sqrt: return Value::of_float(std::sqrt(a));
    case Primitive::Erf: return Value::of_float(std::erf(a));
    case Primitive::Lgamma: return Value::of_float(log_gamma(a));
    case Primitive::Floor: return Value::of_float(std::floor(a));
    case Primitive::Ceil: return Value::of_float(std::ceil(a));
    case Primitive::Round: return Value::of_float(std::rint(a));
    case Primitive::ToInteger: return truncate(a, at);
    default: return order(primitive, a, b);
  }
}

Value on_felts(Primitive primitive, std::uint64_t a, std::uint64_t b) {
  switch (primitive) {
    case Primitive::Add: return Value::of_felt(felt::add(a, b));
    case Primitive::Sub: return Value::of_felt(felt::subtract(a, b));
    case Primitive::Mul: return Value::of_felt(felt::multiply(a, b));
    case Primitive::Neg: return Value::of_felt(felt::negate(a));
    default: not_implemented();
  }
}

Value on_bools(Primitive primitive, bool a, bool b) {
  switch (primitive) {
    case Primitive::And: return Value::of_bool(a && b);
    case Primitive::Or: return Value::of_bool(a || b);
    case Primitive::Not: return Value::of_bool(!a);
    default: not_implemented();
  }
}

// An index or a size is an Integer or a tuple of them.
SmallVector<std::int64_t> integers_of(const Value& value) {
  SmallVector<std::int64_t> integers;
  if (value.is(Tag::Integer)) integers.push_back(value.integer());
  for (const Value& component : value.items()) integers.push_back(component.integer());
  return integers;
}

// The message of a `$require`, with the next value in place of each `{}`.
std::string with_values(std::string_view message, Slice<Value> values) {
  std::string text;
  for (const Value& value : values) {
    const std::size_t hole = message.find("{}");
    if (hole == std::string_view::npos) break;
    text += fmt::format("{}{}", message.substr(0, hole), fmt::join(integers_of(value), " x "));
    message.remove_prefix(hole + 2);
  }
  return text.append(message);
}

Value size_of(const Value& tensor) {
  const auto extents = tensor.extents();
  if (extents.size() == 1) return Value::of_integer(extents[0]);
  Value size = Value::aggregate(Tag::Tuple, extents.size());
  std::ranges::transform(extents, size.mutable_components().begin(), Value::of_integer);
  return size;
}

// The first `reserved` items are left for the caller.
Value gather(Tag tag, std::span<Value> operands, std::size_t reserved = 0) {
  Value result = Value::aggregate(tag, reserved + operands.size());
  std::ranges::move(operands, result.mutable_components().subspan(reserved).begin());
  return result;
}

Value one_argument(std::span<Value> operands) {
  return operands.size() == 1 ? std::move(operands[0]) : gather(Tag::Tuple, operands);
}

}  // namespace

void trap_out_of_range(std::int64_t index, std::int64_t extent, Position at) {
  throw Trap(at, fmt::format("index {} is out of range for size {}", index, extent));
}

SmallVector<std::int64_t> extents_of(const Value& size, Position at) {
  SmallVector<std::int64_t> extents = integers_of(size);
  for (const std::int64_t extent : extents) {
    if (extent < 0) throw Trap(at, fmt::format("the size {} is negative", extent));
  }
  return extents;
}

std::size_t offset_of(Slice<std::int64_t> index, Slice<std::int64_t> extents, Position at) {
  std::size_t offset = 0;
  for (std::size_t axis = 0; axis < index.size(); ++axis) {
    if (index[axis] < 0 || index[axis] >= extents[axis]) trap_out_of_range(index[axis], extents[axis], at);
    offset = offset * extents[axis] + index[axis];
  }
  return offset;
}

Value apply_scalar(Primitive primitive, const Value& a, const Value& b, Site site) {
  if (primitive == Primitive::Eq) return Value::of_bool(equal(a, b));
  if (primitive == Primitive::Ne) return Value::of_bool(!equal(a, b));
  switch (a.tag()) {
    case Tag::Integer: return on_integers(primitive, a.integer(), b.integer(), site);
    case Tag::Float:
      return site.single_precision ? on_floats<float>(primitive, a, b, site.position)
                                   : on_floats<double>(primitive, a, b, site.position);
    case Tag::Felt: return on_felts(primitive, a.felt(), b.felt());
    default: return on_bools(primitive, a.boolean(), b.boolean());
  }
}

Value apply_primitive(Primitive primitive, std::span<Value> operands, Site site) {
  const Position at = site.position;
  switch (primitive) {
    case Primitive::Some: return Value::some(one_argument(operands));
    case Primitive::IsMissing: return Value::of_bool(operands[0].is_missing());
    case Primitive::OrElse:
      return operands[0].is_missing() ? std::move(operands[1]) : operands[0].unwrapped();
    case Primitive::Index: return operands[1][offset_of(integers_of(operands[0]), operands[1].extents(), at)];
    case Primitive::Size: return size_of(operands[0]);
    case Primitive::Set: {
      const std::size_t offset = offset_of(integers_of(operands[0]), operands[2].extents(), at);
      operands[2].set(offset, std::move(operands[1]));
      return std::move(operands[2]);
    }
    case Primitive::Push: operands[0].push(std::move(operands[1])); return std::move(operands[0]);
    case Primitive::Extend:
      for (const Value& element : operands[1].items()) operands[0].push(element);
      return std::move(operands[0]);
    case Primitive::VecInit: return Value::vector(operands);
    case Primitive::Extent: {
      Value size = one_argument(operands);
      extents_of(size, at);
      return size;
    }
    case Primitive::InBounds:
      offset_of(integers_of(operands[0]), integers_of(operands[1]), at);
      return Value::of_bool(true);
    case Primitive::Require:
      if (!operands[0].boolean())
        throw Trap(at, with_values(operands[1].string().text(), operands.subspan(2)));
      return Value::of_bool(true);
    case Primitive::Producer:
    case Primitive::Transformer:
    case Primitive::Consumer: return gather(Tag::Stage, operands, 1);
    default: return apply_scalar(primitive, operands.front(), operands.back(), site);
  }
}

}  // namespace rewrite::eval
