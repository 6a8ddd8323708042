#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <new>
#include <span>
#include <utility>

#include "support/slice.hpp"
#include "support/symbol.hpp"
#include "types/type.hpp"

namespace rewrite {

// The product of extents that are not negative, or 2^60 if it is more.
std::int64_t element_count(Slice<std::int64_t> extents);

// What a term evaluates to: two words, with aggregates shared by reference count. The counts are not
// atomic, so a value belongs to one thread. A value does not know its type.
class Value {
 public:
  enum class Tag : std::uint8_t {
    Unit,  // the empty tuple, and the dummy of an opaque type
    Integer,
    Float,
    Bool,
    Felt,
    String,
    Missing,
    Address,  // a label, or the code of a closure
    // The aggregates, which have items().
    Tuple,
    Tensor,   // in row-major order
    Closure,  // its code, then what it captured
    Stage,    // its position, its state, its step and perhaps its final step
    Stream,   // a producer and transformers
  };

  Value() = default;
  Value(const Value& other) : header_(other.header_), bits_(other.bits_) {
    if (is_aggregate()) ++block()->references;
  }
  Value(Value&& other) noexcept : header_(std::exchange(other.header_, 0)), bits_(other.bits_) {}
  Value& operator=(Value other) noexcept {
    std::swap(header_, other.header_);
    std::swap(bits_, other.bits_);
    return *this;
  }
  ~Value() {
    if (is_aggregate() && --block()->references == 0) destroy(block());
  }

  static Value of_integer(std::int64_t value) { return {Tag::Integer, std::bit_cast<std::uint64_t>(value)}; }
  // Under `--float 32` it must be a value that a float can represent.
  static Value of_float(double value) { return {Tag::Float, std::bit_cast<std::uint64_t>(value)}; }
  static Value of_bool(bool value) { return {Tag::Bool, value ? 1U : 0U}; }
  // Below the modulus; see eval/felt.hpp.
  static Value of_felt(std::uint64_t value) { return {Tag::Felt, value}; }
  static Value of_string(Symbol text) { return {Tag::String, std::bit_cast<std::uint64_t>(text)}; }
  static Value of_address(const void* address) {
    return {Tag::Address, std::bit_cast<std::uint64_t>(address)};
  }
  static Value missing() { return {Tag::Missing, 0}; }
  static Value some(Value value) {
    value.header_ += some_unit;
    return value;
  }
  static Value tuple(Slice<Value> components);
  static Value vector(Slice<Value> elements);
  // With units for its items, to be filled in. Both throw std::bad_alloc for what memory cannot hold.
  static Value aggregate(Tag tag, std::size_t count);
  static Value tensor(Slice<std::int64_t> extents);
  // With the elements that `next` gives in turn.
  static Value tensor(Slice<std::int64_t> extents, const auto& next) {
    const std::int64_t count = element_count(extents);
    Value result = allocate(Tag::Tensor, count, std::ssize(extents));
    Block& block = *result.block();
    for (; block.count < count; ++block.count) new (block.items() + block.count) Value(next());
    std::ranges::copy(extents, block.extents());
    return result;
  }
  // Zeros, empty tensors and missing values.
  static Value dummy(Type type);

  // Of what is inside, if this is_some().
  Tag tag() const { return static_cast<Tag>(header_); }
  bool is(Tag tag) const { return header_ == static_cast<std::uint64_t>(tag); }
  bool is_some() const { return header_ >= some_unit; }
  bool is_missing() const { return is(Tag::Missing); }
  Value unwrapped() const {
    Value inside = *this;
    inside.header_ -= some_unit;
    return inside;
  }

  std::int64_t integer() const { return std::bit_cast<std::int64_t>(bits_); }
  double floating() const { return std::bit_cast<double>(bits_); }
  bool boolean() const { return bits_ != 0; }
  std::uint64_t felt() const { return bits_; }
  Symbol string() const { return std::bit_cast<Symbol>(bits_); }
  const void* address() const { return std::bit_cast<const void*>(bits_); }

  std::span<const Value> items() const {
    if (!is_aggregate()) return {};
    return {block()->items(), static_cast<std::size_t>(block()->count)};
  }
  const Value& operator[](std::size_t index) const { return block()->items()[index]; }
  // Of a tensor: one for each dimension.
  std::span<const std::int64_t> extents() const {
    return {block()->extents(), static_cast<std::size_t>(block()->rank)};
  }

  // Whether another value refers to the same aggregate, so that changing this one takes a copy.
  bool is_shared() const { return is_aggregate() && block()->references > 1; }
  std::span<Value> mutable_items() {
    if (!is_aggregate()) return {};
    if (is_shared()) reallocate(block()->count);
    return {block()->items(), static_cast<std::size_t>(block()->count)};
  }
  // Appends to a vector, in amortised constant time unless it is shared.
  void push(Value element);

  // Assignment where neither value is an aggregate.
  void overwrite(const Value& scalar) {
    header_ = scalar.header_;
    bits_ = scalar.bits_;
  }

 private:
  // The items follow in memory, and then the extents if the rank is above 1.
  struct Block {
    std::int64_t references;
    std::int64_t count;
    std::int64_t capacity;
    std::int64_t rank;

    Value* items() { return reinterpret_cast<Value*>(this + 1); }
    std::int64_t* extents() {
      return rank > 1 ? reinterpret_cast<std::int64_t*>(items() + capacity) : &count;
    }
  };

  // The header holds the tag and, above it, the number of `some`s around the value.
  static constexpr std::uint64_t some_unit = 256;

  Value(Tag tag, std::uint64_t bits) : header_(static_cast<std::uint64_t>(tag)), bits_(bits) {}
  static Value allocate(Tag tag, std::int64_t capacity, std::int64_t rank);
  static void destroy(Block* block);
  void reallocate(std::int64_t capacity);
  bool is_aggregate() const { return tag() >= Tag::Tuple; }
  Block* block() const { return std::bit_cast<Block*>(bits_); }

  std::uint64_t header_ = 0;
  std::uint64_t bits_ = 0;
};

// What `eq` computes: a NaN equals nothing, and the two zeros are equal.
bool equal(const Value& first, const Value& second);

// Whether nothing can tell them apart: floats have the same bits, or are both NaN.
bool identical(const Value& first, const Value& second);

}  // namespace rewrite
