#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "eval/cell.hpp"
#include "support/slice.hpp"
#include "support/symbol.hpp"
#include "types/type.hpp"

namespace rewrite {

// The product of extents that are not negative, or 2^60 if it is more.
std::int64_t element_count(Slice<std::int64_t> extents);

// What a term evaluates to: two words, with aggregates shared by reference count. The counts are not
// atomic, so a value belongs to one thread. A value does not know its type.
//
// Note [Packed tensors]
// The elements of a tensor have one type, so the first decides how all are kept: numbers and Bools as cells,
// and the rest as values. A data file holds cells too, so a tensor can view them where they were read, and be
// written from where it lies. A view is copied at its first change, as a shared tensor is.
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

  class Items;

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
  static Value take_from(const char*& packed, Cell cell);
  static Value missing() { return {Tag::Missing, 0}; }
  static Value some(Value value) {
    value.header_ += some_unit;
    return value;
  }
  static Value tuple(Slice<Value> components);
  static Value vector(Slice<Value> elements);
  // Any but a tensor, with units for its components, to be filled in.
  static Value aggregate(Tag tag, std::size_t count);
  // With the elements that `next` gives in turn. It throws std::bad_alloc for what memory cannot hold.
  static Value tensor(Slice<std::int64_t> extents, const auto& next) {
    const std::int64_t count = element_count(extents);
    check_count(count);
    Value first = count > 0 ? next() : Value();
    Value result = allocate(Tag::Tensor, first.own_cell(), count, extents);
    Block& block = *result.block();
    if (count > 0) block.append(std::move(first));
    while (block.count < count) block.append(next());
    return result;
  }
  // A tensor of the cells that start there.
  static Value view(Slice<std::int64_t> extents, Cell cell, std::shared_ptr<const char> start);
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

  void put_into(char*& packed, Cell cell) const;

  // The components or the elements. A scalar has none.
  Items items() const;
  std::size_t size() const { return is_aggregate() ? block()->count : 0; }
  Value operator[](std::size_t index) const { return block()->item(index); }
  // Of a tensor: one for each dimension.
  std::span<const std::int64_t> extents() const { return block()->extents(); }
  // The elements, if this is a tensor of such cells.
  std::optional<std::string_view> packed_as(Cell cell) const;

  // Whether something else refers to the same items, so that changing them takes a copy.
  bool is_shared() const { return is_aggregate() && (block()->references > 1 || block()->is_view); }
  // Of any aggregate but a tensor.
  std::span<Value> mutable_components() {
    if (!is_aggregate()) return {};
    if (is_shared()) reallocate(std::nullopt, block()->count);
    return {block()->values(), size()};
  }
  void set(std::size_t index, Value item);
  // Appends to a vector, in amortised constant time unless it is shared.
  void push(Value element);

  // Assignment where neither value is an aggregate.
  void overwrite(const Value& scalar) {
    header_ = scalar.header_;
    bits_ = scalar.bits_;
  }

 private:
  // In memory the extents come before it, if the rank is above 1. After it comes one of three things: values,
  // cells, or the pointer to the cells of a view.
  struct Block {
    std::int64_t references;
    std::int64_t count;
    std::int64_t capacity;
    std::int32_t rank;
    std::optional<Cell> cell;
    bool is_view;

    Value* values() { return reinterpret_cast<Value*>(this + 1); }
    char* own_cells() { return reinterpret_cast<char*>(this + 1); }
    auto* viewed_cells() { return reinterpret_cast<std::shared_ptr<const char>*>(this + 1); }
    const char* cells() { return is_view ? viewed_cells()->get() : own_cells(); }
    std::span<std::int64_t> extents() {
      return {rank > 1 ? reinterpret_cast<std::int64_t*>(this) - rank : &count,
              static_cast<std::size_t>(rank)};
    }

    Value item(std::size_t index) {
      if (!cell) return values()[index];
      const char* packed = cells() + index * width_of(*cell);
      return take_from(packed, *cell);
    }
    void append(Value item) {
      if (cell) {
        char* packed = own_cells() + count * width_of(*cell);
        item.put_into(packed, *cell);
      } else {
        std::construct_at(values() + count, std::move(item));
      }
      ++count;
    }
  };

  // The header holds the tag and, above it, the number of `some`s around the value.
  static constexpr std::uint64_t some_unit = 256;

  Value(Tag tag, std::uint64_t bits) : header_(static_cast<std::uint64_t>(tag)), bits_(bits) {}
  static std::int64_t most_items();
  static void check_count(std::int64_t count);
  // With no items yet.
  static Value allocate(Tag tag, std::optional<Cell> cell, std::int64_t capacity,
                        Slice<std::int64_t> extents);
  static void destroy(Block* block);
  void reallocate(std::optional<Cell> cell, std::int64_t capacity);
  std::optional<Cell> own_cell() const;
  bool is_aggregate() const { return tag() >= Tag::Tuple; }
  Block* block() const { return std::bit_cast<Block*>(bits_); }

  std::uint64_t header_ = 0;
  std::uint64_t bits_ = 0;
};

// Good for as long as the aggregate lives and stays as it is.
class Value::Items {
 public:
  struct Iterator {
    using value_type = Value;
    using difference_type = std::ptrdiff_t;

    Value operator*() const { return block->item(index); }
    Iterator& operator++() { return *this = {block, index + 1}; }
    Iterator operator++(int) { return {block, index++}; }
    friend bool operator==(Iterator, Iterator) = default;

    Block* block = nullptr;
    std::size_t index = 0;
  };

  explicit Items(const Value& whole) : end_{whole.block(), whole.size()} {}

  Iterator begin() const { return {end_.block, 0}; }
  Iterator end() const { return end_; }

 private:
  Iterator end_;
};

inline Value::Items Value::items() const { return Items(*this); }

inline Value Value::take_from(const char*& packed, Cell cell) {
  switch (cell) {
    case Cell::Integer: return of_integer(take_packed<std::int64_t>(packed));
    case Cell::Double: return of_float(take_packed<double>(packed));
    case Cell::Single: return of_float(take_packed<float>(packed));
    case Cell::Bool: return of_bool(take_packed<bool>(packed));
    default: return of_felt(take_packed<std::uint64_t>(packed));
  }
}

inline void Value::put_into(char*& packed, Cell cell) const {
  switch (cell) {
    case Cell::Single: return put_packed(packed, static_cast<float>(floating()));
    case Cell::Bool: return put_packed(packed, boolean());
    default: return put_packed(packed, bits_);
  }
}

// What `eq` computes: a NaN equals nothing, and the two zeros are equal.
bool equal(const Value& first, const Value& second);

// Whether nothing can tell them apart: floats have the same bits, or are both NaN.
bool identical(const Value& first, const Value& second);

}  // namespace rewrite
