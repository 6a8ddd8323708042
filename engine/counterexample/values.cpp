#include "counterexample/values.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "eval/felt.hpp"
#include "eval/primitives.hpp"
#include "eval/trap.hpp"
#include "ir/function.hpp"
#include "support/assign.hpp"
#include "support/containers.hpp"

namespace rewrite {
namespace {

using Integers = std::numeric_limits<std::int64_t>;

constexpr std::size_t most_literals = 64;
constexpr std::int64_t least_long = 5;
constexpr std::int64_t longest_named = 1 << 17;
// A tensor with more elements repeats a few values, which keeps its choices few enough to shrink.
constexpr std::int64_t most_separate_elements = 64;
constexpr std::array<std::int64_t, 14> integer_edges{0,
                                                     1,
                                                     -1,
                                                     2,
                                                     -2,
                                                     3,
                                                     Integers::max(),
                                                     Integers::min(),
                                                     Integers::min() + 1,
                                                     63,
                                                     64,
                                                     1LL << 32,
                                                     1LL << 62,
                                                     (1LL << 53) + 1};

template <class Float>
std::array<double, 16> float_edges() {
  using Floats = std::numeric_limits<Float>;
  return {0.0,
          1.0,
          -1.0,
          -0.0,
          2.0,
          0.5,
          Floats::infinity(),
          -Floats::infinity(),
          Floats::quiet_NaN(),
          0.1,
          3.0,
          Floats::max(),
          Floats::lowest(),
          Floats::denorm_min(),
          2 / Floats::epsilon(),
          0x1p63};
}

template <class Number>
void add_new(std::vector<Number>& numbers, Number number) {
  if (numbers.size() < most_literals && std::ranges::find(numbers, number) == numbers.end())
    numbers.push_back(number);
}

// A literal, or a little arithmetic on literals, as `(shl 1 10)` is.
std::optional<std::int64_t> integer_named_by(Term term) {
  constexpr std::uint32_t most_nodes = 16;
  if (term.type() != Type::integer() || term.size() > most_nodes) return std::nullopt;
  if (term.is(Kind::Literal)) return term.integer();
  if (!eval::is_scalar(term.primitive())) return std::nullopt;
  const std::optional<std::int64_t> first = integer_named_by(term.operands().front());
  const std::optional<std::int64_t> second = integer_named_by(term.operands().back());
  if (!first || !second) return std::nullopt;
  try {
    return eval::apply_scalar(term.primitive(), Value::of_integer(*first), Value::of_integer(*second), {})
        .integer();
  } catch (const Trap&) {
    return std::nullopt;
  }
}

void add_literals_of(Term term, bool as_lengths, Palette& palette, Set<const Function*>& seen) {
  if (const std::optional<std::int64_t> number = integer_named_by(term)) {
    add_new(palette.integers, *number);
    if (as_lengths && *number >= least_long && *number <= longest_named) add_new(palette.lengths, *number);
  }
  if (term.is(Kind::Literal) && term.type() == Type::floating()) add_new(palette.floats, term.floating());
  for (const Term operand : term.operands()) add_literals_of(operand, as_lengths, palette, seen);
  if (!term.is(Kind::Call) && !term.is(Kind::Stage)) return;
  const Function& callee = term.callee();
  if (!callee.body || callee.declaration->is_library() || !seen.insert(&callee).second) return;
  add_literals_of(callee.meaning(), as_lengths, palette, seen);
}

}  // namespace

void Palette::add_literals(Term term, bool as_lengths) {
  Set<const Function*> seen;
  add_literals_of(term, as_lengths, *this, seen);
}

Value ValueGenerator::value(Type type, int depth) {
  switch (type.kind()) {
    case TypeKind::Integer: return Value::of_integer(integer());
    case TypeKind::Float: return Value::of_float(floating());
    case TypeKind::Bool: return Value::of_bool(choices_.one_in(2));
    case TypeKind::Felt: return Value::of_felt(felt::from_integer(integer()));
    case TypeKind::String: return Value::of_string(Symbol(choices_.pick(std::array{"", "a", "b"})));
    case TypeKind::Optional:
      return choices_.below(3) == 0 ? Value::missing() : Value::some(value(type.element(), depth));
    case TypeKind::Tensor: return tensor(type, depth);
    case TypeKind::Tuple: {
      SmallVector<Value> components;
      for (const Type component : type.operands()) components.push_back(value(component, depth));
      return Value::tuple(components);
    }
    default: return Value::dummy(type);
  }
}

void ValueGenerator::make_sizes_agree() { common_size_ = choices_.pick(std::array{1, 2, 3, 4, 5, 6, 9, 17}); }

// 0, 1, -1, 2, -2 ...
std::int64_t ValueGenerator::small(std::uint64_t count) {
  const auto index = static_cast<std::int64_t>(choices_.below(count));
  return index % 2 == 1 ? (index + 1) / 2 : -index / 2;
}

std::int64_t ValueGenerator::integer() {
  if (common_size_ == 0) return integers_.emplace_back(fresh_integer());
  const auto size = static_cast<std::uint64_t>(common_size_);
  return choices_.one_in(3) ? static_cast<std::int64_t>(choices_.below(size)) : common_size_;
}

std::int64_t ValueGenerator::fresh_integer() {
  const auto near = [&](std::int64_t number) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(number) +
                                     static_cast<std::uint64_t>(small(3)));
  };
  switch (choices_.below_unless_early(12)) {
    case 0:
    case 1: return choices_.pick(integer_edges);
    case 2: return small(33);
    case 3: return integers_.empty() ? small(5) : choices_.pick(integers_);
    case 4: return palette_.integers.empty() ? small(7) : near(choices_.pick(palette_.integers));
    case 5: return near(static_cast<std::int64_t>(1ULL << choices_.below(64)));
    case 6: {
      const auto bits = static_cast<std::int64_t>(choices_.below(0));
      return bits >> choices_.pick(std::array{0, 0, 32, 52});
    }
    default: return static_cast<std::int64_t>(choices_.below(5));  // a size or an index
  }
}

double ValueGenerator::floating() {
  const double number = palette_.tame ? tame_floating() : fresh_floating();
  return floats_.emplace_back(palette_.single_precision ? static_cast<float>(number) : number);
}

double ValueGenerator::tame_floating() {
  constexpr double largest_tame = 100;
  const double offset = static_cast<double>(small(49)) / 8;
  if (palette_.floats.empty() || !choices_.one_in(4)) return offset;
  const double literal = choices_.pick(palette_.floats);
  return std::abs(literal) <= largest_tame ? std::round(8 * literal) / 8 + offset : offset;
}

double ValueGenerator::fresh_floating() {
  switch (choices_.below_unless_early(8)) {
    case 0:
    case 1: return choices_.pick(palette_.single_precision ? float_edges<float>() : float_edges<double>());
    case 2: return static_cast<double>(small(9));
    case 3: return floats_.empty() ? -0.0 : choices_.pick(floats_);
    case 4:
      return palette_.floats.empty() ? static_cast<double>(small(9)) / 2 : choices_.pick(palette_.floats);
    case 5: return static_cast<double>(small(201)) / 10;
    case 6: return static_cast<double>(small(1ULL << 53U)) * 0x1p-49;
    default: {
      // No program can make a signalling NaN, and C's `pow` treats one differently.
      const auto number = std::bit_cast<double>(choices_.below(0));
      return std::isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number;
    }
  }
}

std::int64_t ValueGenerator::extent(int depth) {
  if (common_size_ != 0 && depth < (common_size_ < 9 ? 4 : 3)) return common_size_;
  if (!extents_.empty() && choices_.below(2) == 0) return choices_.pick(extents_);
  integers_.push_back(fresh_extent(depth));
  return extents_.emplace_back(integers_.back());
}

std::int64_t ValueGenerator::fresh_extent(int depth) {
  if (depth < 2 && !palette_.lengths.empty() && choices_.one_in(4)) {
    const std::int64_t length = choices_.pick(palette_.lengths);
    return length + choices_.pick(std::array<std::int64_t, 7>{0, 1, -1, 2, 3, length, length + 1});
  }
  const std::uint64_t most = depth > 0 ? 0 : choices_.pick(std::array{5, 5, 5, 5, 5, 5, 5, 5, 5, 13, 13, 40});
  return static_cast<std::int64_t>(choices_.below(depth > 2 ? 2 : depth > 0 ? 4 : most));
}

Value ValueGenerator::tensor(Type type, int depth) {
  SmallVector<std::int64_t> extents;
  for (int i = 0; i < type.rank(); ++i) {
    const std::int64_t chosen = extent(depth + i);
    extents.push_back(depth + i > 3 || element_count(extents) * chosen > room_ ? 1 : chosen);
  }
  const std::int64_t count = element_count(extents);
  const Assign shared(room_, std::max<std::int64_t>(room_ / std::max<std::int64_t>(count, 1), 4));
  const auto element = [&] { return value(type.element(), depth + type.rank()); };
  if (count <= most_separate_elements) return Value::tensor(extents, element);
  SmallVector<Value> pool(1 + choices_.below(8));
  std::ranges::generate(pool, element);
  std::mt19937_64 order(choices_.below(0));
  return Value::tensor(extents, [&] { return pool[order() % pool.size()]; });
}

}  // namespace rewrite
