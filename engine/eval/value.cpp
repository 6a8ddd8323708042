#include "eval/value.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <new>
#include <vector>

#include "support/large_vector.hpp"

namespace rewrite {
namespace {

// The system promises more memory than it has, and kills the process that then uses it. Refusing an
// aggregate of more than a quarter of it leaves room to copy that one, and gives an error instead.
std::int64_t most_items() {
  static const std::int64_t most =
      sysconf(_SC_PHYS_PAGES) / 4 * sysconf(_SC_PAGESIZE) / static_cast<std::int64_t>(sizeof(Value));
  return most;
}

template <class FloatsAgree>
bool compare(const Value& first, const Value& second, FloatsAgree floats_agree) {
  if (first.is_some() != second.is_some() || first.tag() != second.tag()) return false;
  if (first.is_some()) return compare(first.unwrapped(), second.unwrapped(), floats_agree);
  if (first.is(Value::Tag::Float)) return floats_agree(first.floating(), second.floating());
  if (first.tag() < Value::Tag::Tuple) return first.integer() == second.integer();
  return std::ranges::equal(first.extents(), second.extents()) &&
         std::ranges::equal(first.items(), second.items(),
                            [&](const Value& a, const Value& b) { return compare(a, b, floats_agree); });
}

}  // namespace

std::int64_t element_count(Slice<std::int64_t> extents) {
  constexpr std::int64_t ceiling = std::int64_t{1} << 60U;
  std::int64_t count = 1;
  for (const std::int64_t extent : extents) {
    if (__builtin_mul_overflow(count, extent, &count) || count > ceiling) count = ceiling;
  }
  return count;
}

Value Value::allocate(Tag tag, std::int64_t capacity, std::int64_t rank) {
  if (capacity > most_items()) throw std::bad_array_new_length();
  const std::size_t extent_bytes = rank > 1 ? rank * sizeof(std::int64_t) : 0;
  void* memory = ::operator new(sizeof(Block) + capacity * sizeof(Value) + extent_bytes);
  if (constexpr std::int64_t many = 1 << 20; capacity > many)
    prefer_huge_pages(memory, capacity * sizeof(Value));
  return {tag, std::bit_cast<std::uint64_t>(new (memory) Block{1, 0, capacity, rank})};
}

void Value::destroy(Block* block) {
  std::destroy_n(block->items(), block->count);
  ::operator delete(block);
}

Value Value::aggregate(Tag tag, std::size_t count) {
  if (tag == Tag::Tuple && count == 0) return {};
  Value result = allocate(tag, static_cast<std::int64_t>(count), 1);
  std::uninitialized_default_construct_n(result.block()->items(), count);
  result.block()->count = static_cast<std::int64_t>(count);
  return result;
}

Value Value::tensor(Slice<std::int64_t> extents) {
  return tensor(extents, [] { return Value(); });
}

Value Value::tuple(Slice<Value> components) {
  Value result = aggregate(Tag::Tuple, components.size());
  std::ranges::copy(components, result.mutable_items().begin());
  return result;
}

Value Value::vector(Slice<Value> elements) {
  Value result = aggregate(Tag::Tensor, elements.size());
  std::ranges::copy(elements, result.mutable_items().begin());
  return result;
}

Value Value::dummy(Type type) {
  switch (type.kind()) {
    case TypeKind::Integer: return of_integer(0);
    case TypeKind::Float: return of_float(0.0);
    case TypeKind::Bool: return of_bool(false);
    case TypeKind::Felt: return of_felt(0);
    case TypeKind::String: return of_string(Symbol(""));
    case TypeKind::Optional: return missing();
    case TypeKind::Tensor: {
      Value result = tensor(std::vector<std::int64_t>(type.rank()));
      if (type.rank() == 0) result.mutable_items()[0] = dummy(type.element());  // it cannot be empty
      return result;
    }
    case TypeKind::Tuple: {
      Value result = aggregate(Tag::Tuple, type.size());
      std::ranges::transform(type.operands(), result.mutable_items().begin(), dummy);
      return result;
    }
    default: return {};
  }
}

// Moves to a block of its own. The items are copied only if the old block is shared.
void Value::reallocate(std::int64_t capacity) {
  Block* old = block();
  Value result = allocate(tag(), capacity, old->rank);
  if (is_shared()) {
    std::uninitialized_copy_n(old->items(), old->count, result.block()->items());
  } else {
    std::uninitialized_move_n(old->items(), old->count, result.block()->items());
  }
  result.block()->count = old->count;
  std::ranges::copy(extents(), result.block()->extents());
  std::swap(bits_, result.bits_);
}

void Value::push(Value element) {
  constexpr std::int64_t first_capacity = 4;
  const std::int64_t count = block()->count;
  if (is_shared() || count == block()->capacity) reallocate(std::max(first_capacity, 2 * count));
  new (block()->items() + count) Value(std::move(element));
  ++block()->count;
}

bool equal(const Value& first, const Value& second) {
  return compare(first, second, [](double a, double b) { return a == b; });
}

bool identical(const Value& first, const Value& second) {
  return compare(first, second, [](double a, double b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b) ||
           (std::isnan(a) && std::isnan(b));
  });
}

}  // namespace rewrite
