#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "eval/cell.hpp"
#include "rewrite/result.hpp"
#include "types/type.hpp"

// Note [Arrays]
// Every file is read into an Array or written from one, and neither the optimiser nor the C++ compiler sees
// more of it than its type. The interpreter and a compiled program take and give the same Arrays, so they
// have the same numbers and the same errors. Its elements are cells in row-major order, with no padding. Most
// .npy files hold just that, and so do the interpreter's tensors, so the three can share their bytes.
namespace rewrite::data {

// "an Integer"
std::string_view described(Cell cell);

using Shape = std::vector<std::int64_t>;

// A type as an array: tensors within tensors, around a cell or a tuple of cells.
struct Layout {
  std::vector<int> ranks;   // of each tensor, from the outside in
  std::vector<Cell> cells;  // of the element
  bool has_tuples = false;  // in a file their components make one more dimension

  std::size_t element_bytes() const;
  std::size_t bytes_for(const Shape& shape) const;
  std::size_t tensor_rank() const;
  std::size_t file_rank() const { return tensor_rank() + (has_tuples ? 1 : 0); }
};

// Nothing if the type has no such form.
std::optional<Layout> layout_of(Type type, bool single_precision);

// As Python writes it: "(3,)", "(2, 3)".
std::string shape_text(const Shape& shape);

// A result may be ragged, so it is described by the extents of each tensor in it, in the order of their
// elements.
using Sizes = std::vector<std::int64_t>;
// Throws an Error if they are ragged.
Shape shape_of(const Layout& layout, const Sizes& sizes);

struct Array {
  Layout layout;
  Shape shape;  // of the tensors
  SharedBytes elements;
};

SharedBytes share(std::string bytes);
// That many new bytes, which `fill` writes.
SharedBytes make_bytes(std::size_t count, const std::function<void(char*)>& fill);

}  // namespace rewrite::data
