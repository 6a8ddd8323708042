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

std::size_t bytes_of_extents(std::size_t rank) { return rank > 1 ? rank * sizeof(std::int64_t) : 0; }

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

// The system promises more memory than it has, and kills the process that then uses it. Refusing an
// aggregate that may take over a quarter of it leaves room to copy that one, and gives an error instead.
std::int64_t Value::most_items() {
  static const std::int64_t most =
      sysconf(_SC_PHYS_PAGES) / 4 * sysconf(_SC_PAGESIZE) / static_cast<std::int64_t>(sizeof(Value));
  return most;
}

void Value::check_count(std::int64_t count) {
  if (count > most_items()) throw std::bad_array_new_length();
}

Value Value::allocate(Tag tag, std::optional<Cell> cell, std::int64_t capacity, Slice<std::int64_t> extents) {
  check_count(capacity);
  const std::size_t bytes = capacity * (cell ? width_of(*cell) : sizeof(Value));
  const std::size_t before = bytes_of_extents(extents.size());
  auto* const memory = static_cast<char*>(::operator new(before + sizeof(Block) + bytes));
  if (constexpr std::size_t many = 1U << 22U; bytes > many) prefer_huge_pages(memory, bytes);
  auto* const block =
      new (memory + before) Block{1, 0, capacity, static_cast<std::int32_t>(extents.size()), cell};
  if (before > 0) std::ranges::copy(extents, block->extents().begin());
  return {tag, std::bit_cast<std::uint64_t>(block)};
}

void Value::destroy(Block* block) {
  if (block->is_view) std::destroy_at(block->viewed_cells());
  if (!block->cell) std::destroy_n(block->values(), block->count);
  ::operator delete(reinterpret_cast<char*>(block) - bytes_of_extents(block->rank));
}

Value Value::aggregate(Tag tag, std::size_t count) {
  if (tag == Tag::Tuple && count == 0) return {};
  const auto extent = static_cast<std::int64_t>(count);
  Value result = allocate(tag, std::nullopt, extent, {extent});
  std::uninitialized_default_construct_n(result.block()->values(), count);
  result.block()->count = extent;
  return result;
}

Value Value::view(Slice<std::int64_t> extents, Cell cell, std::shared_ptr<const char> start) {
  static_assert(sizeof start <= sizeof(Value), "it takes the room of one");
  Value result = allocate(Tag::Tensor, std::nullopt, 1, extents);
  Block& block = *result.block();
  std::construct_at(block.viewed_cells(), std::move(start));
  block.count = element_count(extents);
  block.cell = cell;
  block.is_view = true;
  return result;
}

Value Value::tuple(Slice<Value> components) {
  Value result = aggregate(Tag::Tuple, components.size());
  std::ranges::copy(components, result.mutable_components().begin());
  return result;
}

Value Value::vector(Slice<Value> elements) {
  const Value* next = elements.data();
  return tensor({std::ssize(elements)}, [&] { return *next++; });
}

Value Value::dummy(Type type) {
  switch (type.kind()) {
    case TypeKind::Integer: return of_integer(0);
    case TypeKind::Float: return of_float(0.0);
    case TypeKind::Bool: return of_bool(false);
    case TypeKind::Felt: return of_felt(0);
    case TypeKind::String: return of_string(Symbol(""));
    case TypeKind::Optional: return missing();
    // One of rank 0 cannot be empty.
    case TypeKind::Tensor:
      return tensor(std::vector<std::int64_t>(type.rank()), [&] { return dummy(type.element()); });
    case TypeKind::Tuple: {
      Value result = aggregate(Tag::Tuple, type.size());
      std::ranges::transform(type.operands(), result.mutable_components().begin(), dummy);
      return result;
    }
    default: return {};
  }
}

std::optional<Cell> Value::own_cell() const {
  if (is(Tag::Integer)) return Cell::Integer;
  if (is(Tag::Float)) return Cell::Double;
  if (is(Tag::Bool)) return Cell::Bool;
  return is(Tag::Felt) ? std::optional(Cell::Felt) : std::nullopt;
}

std::optional<std::string_view> Value::packed_as(Cell cell) const {
  if (!is(Tag::Tensor) || block()->cell != cell) return std::nullopt;
  return std::string_view(block()->cells(), size() * width_of(cell));
}

// Moves to a block of its own. Only an empty vector may change its cell.
void Value::reallocate(std::optional<Cell> cell, std::int64_t capacity) {
  Block& old = *block();
  Value result = allocate(tag(), cell, capacity, extents());
  Block& fresh = *result.block();
  if (cell) {
    std::copy_n(old.cells(), old.count * width_of(*cell), fresh.own_cells());
  } else if (is_shared()) {
    std::uninitialized_copy_n(old.values(), old.count, fresh.values());
  } else {
    std::uninitialized_move_n(old.values(), old.count, fresh.values());
  }
  fresh.count = old.count;
  std::swap(bits_, result.bits_);
}

void Value::set(std::size_t index, Value item) {
  const std::optional<Cell> cell = block()->cell;
  if (is_shared()) reallocate(cell, block()->count);
  if (cell) {
    char* packed = block()->own_cells() + index * width_of(*cell);
    item.put_into(packed, *cell);
  } else {
    block()->values()[index] = std::move(item);
  }
}

void Value::push(Value element) {
  constexpr std::int64_t first_capacity = 4;
  const std::int64_t count = block()->count;
  if (count == 0) {
    reallocate(element.own_cell(), first_capacity);
  } else if (is_shared() || count == block()->capacity) {
    reallocate(block()->cell, std::max(count + 1, std::min(2 * count, most_items())));
  }
  block()->append(std::move(element));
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
