#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "types/type.hpp"

// Note [Arrays]
// Every file is read into an Array, and neither the optimiser nor the C++ compiler sees more of it than its
// type. The interpreter and a compiled program take their values from the same Array, so they get the same
// numbers and the same errors. Its elements are packed in row-major order, each as C++ stores it, with no
// padding. Most .npy files hold just that, and then the Array views the file's bytes.
namespace rewrite::data {

enum class Cell : std::uint8_t { Integer, Double, Single, Bool, Felt };

std::size_t width_of(Cell cell);
inline bool is_float(Cell cell) { return cell == Cell::Double || cell == Cell::Single; }
// "an Integer"
std::string_view described(Cell cell);

// A type as an array: tensors within tensors, around a cell or a tuple of cells.
struct Layout {
  std::vector<int> ranks;   // of each tensor, from the outside in
  std::vector<Cell> cells;  // of the element
  bool has_tuples = false;  // in a file their components make one more dimension

  std::size_t element_bytes() const;
  std::size_t tensor_rank() const;
  std::size_t file_rank() const { return tensor_rank() + (has_tuples ? 1 : 0); }
};

// Nothing if the type has no such form.
std::optional<Layout> layout_of(Type type, bool single_precision);

using Shape = std::vector<std::int64_t>;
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
  std::string_view elements;
  std::shared_ptr<const void> storage;  // keeps the elements alive
};

template <class T>
T take(const char*& packed) {
  T value;
  std::memcpy(&value, packed, sizeof value);
  packed += sizeof value;
  return value;
}

template <class T>
void put(char*& packed, T value) {
  std::memcpy(packed, &value, sizeof value);
  packed += sizeof value;
}

}  // namespace rewrite::data
