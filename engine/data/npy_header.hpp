#pragma once

#include "data/array.hpp"

namespace rewrite::data {

// What NumPy's `descr` says of a number.
struct NpyType {
  char kind = 'f';  // b, i, u or f
  std::size_t width = 8;
  bool is_swapped = false;  // its bytes are not in this machine's order

  static NpyType of(Cell cell);
  // "float64"
  std::string name() const;
  friend bool operator==(NpyType, NpyType) = default;
};

struct NpyHeader {
  NpyType type;
  bool is_fortran_order = false;
  Shape shape;
};

// Takes the header off the start of the bytes. Throws an Error that names the file.
NpyHeader take_npy_header(std::string_view& bytes, std::string_view name);

std::string npy_header(Cell cell, const Shape& shape);

}  // namespace rewrite::data
