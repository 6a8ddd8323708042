#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace rewrite {

// How a number or a Bool is packed among others: as C++ and NumPy store it, at any alignment.
enum class Cell : std::uint8_t { Integer, Double, Single, Bool, Felt };

inline std::size_t width_of(Cell cell) { return cell == Cell::Bool ? 1 : cell == Cell::Single ? 4 : 8; }
inline bool is_float(Cell cell) { return cell == Cell::Double || cell == Cell::Single; }

template <class T>
T take_packed(const char*& packed) {
  T value;
  std::memcpy(&value, packed, sizeof value);
  packed += sizeof value;
  return value;
}

template <class T>
void put_packed(char*& packed, T value) {
  std::memcpy(packed, &value, sizeof value);
  packed += sizeof value;
}

}  // namespace rewrite
