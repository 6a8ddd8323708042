#include "data/array.hpp"

#include <fmt/ranges.h>

#include <numeric>

#include "eval/value.hpp"
#include "support/error.hpp"
#include "support/large_vector.hpp"

namespace rewrite::data {
namespace {

std::optional<Cell> cell_for(Type type, bool single_precision) {
  switch (type.kind()) {
    case TypeKind::Integer: return Cell::Integer;
    case TypeKind::Float: return single_precision ? Cell::Single : Cell::Double;
    case TypeKind::Bool: return Cell::Bool;
    case TypeKind::Felt: return Cell::Felt;
    default: return std::nullopt;
  }
}

// Takes the sizes of a tensor, whose first axis is `first`, and of those in it. The first tensor at each
// depth decides the shape, and its sizes come before any others.
void take_sizes(std::span<const int> ranks, std::size_t first, const Sizes& sizes, std::size_t& next,
                Shape& shape) {
  const std::size_t end = first + ranks[0];
  for (std::size_t axis = first; axis < end; ++axis, ++next) {
    if (next == axis) shape[axis] = sizes.at(next);
    if (sizes.at(next) != shape[axis]) {
      fail({}, "the result is ragged, which a file cannot be: one row has the size {}, and a later one {}",
           shape[axis], sizes[next]);
    }
  }
  if (ranks.size() == 1) return;
  for (std::int64_t left = element_count(std::span(shape).subspan(first, ranks[0])); left > 0; --left)
    take_sizes(ranks.subspan(1), end, sizes, next, shape);
}

}  // namespace

std::size_t Layout::element_bytes() const {
  std::size_t bytes = 0;
  for (const Cell cell : cells) bytes += width_of(cell);
  return bytes;
}

std::size_t Layout::bytes_for(const Shape& shape) const { return element_count(shape) * element_bytes(); }

std::size_t Layout::tensor_rank() const { return std::accumulate(ranks.begin(), ranks.end(), 0); }

std::optional<Layout> layout_of(Type type, bool single_precision) {
  Layout layout;
  for (; type.is(TypeKind::Tensor); type = type.element()) layout.ranks.push_back(type.rank());
  layout.has_tuples = type.is(TypeKind::Tuple);
  for (const Type scalar : layout.has_tuples ? type.operands() : std::span<const Type>(&type, 1)) {
    const std::optional<Cell> cell = cell_for(scalar, single_precision);
    if (!cell) return std::nullopt;
    layout.cells.push_back(*cell);
  }
  if (layout.cells.empty()) return std::nullopt;
  return layout;
}

std::string_view described(Cell cell) {
  switch (cell) {
    case Cell::Integer: return "an Integer";
    case Cell::Double: return "a Float";
    case Cell::Single: return "a Float of 32 bits";
    case Cell::Bool: return "a Bool";
    default: return "a Felt";
  }
}

std::string shape_text(const Shape& shape) {
  return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

Shape shape_of(const Layout& layout, const Sizes& sizes) {
  Shape shape(layout.tensor_rank());
  std::size_t next = 0;
  if (!layout.ranks.empty()) take_sizes(layout.ranks, 0, sizes, next, shape);
  return shape;
}

SharedBytes share(std::string bytes) {
  const auto owner = std::make_shared<const std::string>(std::move(bytes));
  return {*owner, owner};
}

SharedBytes make_bytes(std::size_t count, const std::function<void(char*)>& fill) {
  const std::shared_ptr<char> owner(static_cast<char*>(allocate_large(count)),
                                    [count](char* memory) { free_large(memory, count); });
  fill(owner.get());
  return {{owner.get(), count}, owner};
}

}  // namespace rewrite::data
