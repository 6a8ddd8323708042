#include "data/npy_elements.hpp"

#include <fmt/ranges.h>

#include <array>
#include <bit>

#include "data/numbers.hpp"
#include "eval/value.hpp"
#include "support/error.hpp"

namespace rewrite::data {
namespace {

// Gives the array new elements of that many bytes, which `fill` makes from the old ones.
void replace_elements(Array& array, std::size_t bytes, const auto& fill) {
  array.elements = make_bytes(bytes, [&](char* to) { fill(array.elements.bytes.data(), to); });
}

// Calls `use` with the unsigned type of that width.
void with_bits(std::size_t width, const auto& use) {
  if (width == 1) use(std::uint8_t{});
  if (width == 2) use(std::uint16_t{});
  if (width == 4) use(std::uint32_t{});
  if (width == 8) use(std::uint64_t{});
}

Shape index_at(std::int64_t offset, const Shape& shape) {
  Shape index(shape.size());
  for (std::size_t axis = shape.size(); axis-- > 0; offset /= shape[axis]) index[axis] = offset % shape[axis];
  return index;
}

// The first axis is contiguous on one side and the last on the other, so those two go a tile at a time.
template <std::size_t Width>
void reverse_axes(const char* from, char* to, const Shape& shape) {
  constexpr std::int64_t tile = 32;
  const Shape middle(shape.begin() + 1, shape.end() - 1);
  const std::int64_t rows = shape.front();
  const std::int64_t columns = shape.back();
  const std::int64_t planes = element_count(middle);
  for (std::int64_t plane = 0; plane < planes; ++plane) {
    const Shape index = index_at(plane, middle);
    std::int64_t source = 0;
    for (std::size_t axis = middle.size(); axis-- > 0;) source = source * middle[axis] + index[axis];
    for (std::int64_t top = 0; top < rows; top += tile) {
      for (std::int64_t left = 0; left < columns; left += tile) {
        for (std::int64_t row = top; row < std::min(top + tile, rows); ++row) {
          for (std::int64_t column = left; column < std::min(left + tile, columns); ++column) {
            std::memcpy(to + ((row * planes + plane) * columns + column) * Width,
                        from + ((column * planes + source) * rows + row) * Width, Width);
          }
        }
      }
    }
  }
}

template <class Bits>
Bits swapped(Bits bits) {
  return static_cast<Bits>(__builtin_bswap64(bits) >> (64 - 8 * sizeof bits));
}

// IEEE 754 has a sign, 5 bits of exponent and 10 of fraction.
float float_of(std::uint16_t half) {
  const unsigned exponent = half >> 10U & 31U;
  const unsigned fraction = half & 1023U;
  const float magnitude =
      exponent == 0 ? static_cast<float>(fraction) * 0x1p-24F
                    : std::bit_cast<float>((exponent == 31 ? 255 : exponent + 112) << 23U | fraction << 13U);
  return half >> 15U != 0 ? -magnitude : magnitude;
}
float float_of(std::uint32_t bits) { return std::bit_cast<float>(bits); }
double float_of(std::uint64_t bits) { return std::bit_cast<double>(bits); }

template <class Bits>
void convert(Array& array, const NpyHeader& header, std::string_view name, const auto& number_of) {
  const std::span<const Cell> cells = array.layout.cells;
  const auto count = static_cast<std::int64_t>(array.elements.bytes.size() / sizeof(Bits));
  replace_elements(array, array.layout.bytes_for(array.shape), [&](const char* from, char* to) {
    const bool is_swapped = header.type.is_swapped;
    for (std::int64_t i = 0; i < count;) {
      for (const Cell cell : cells) {
        const Bits bits = take_packed<Bits>(from);
        const auto number = number_of(is_swapped ? swapped(bits) : bits);
        if (!put_number(to, cell, number)) {
          fail({}, "{} has {} at [{}], which {} cannot hold", name, number,
               fmt::join(index_at(i, header.shape), ", "), described(cell));
        }
        ++i;
      }
    }
  });
}

}  // namespace

void repack(Array& array, const NpyHeader& header, std::string_view name) {
  if (array.elements.bytes.empty()) return;
  // Any bits are an Integer or a Float, but not a Bool or a Felt.
  const bool is_packed = std::ranges::all_of(array.layout.cells, [&](Cell cell) {
    return NpyType::of(cell) == header.type && cell != Cell::Bool && cell != Cell::Felt;
  });
  with_bits(header.type.width, [&]<class Bits>(Bits) {
    if (header.is_fortran_order && header.shape.size() > 1) {
      replace_elements(array, array.elements.bytes.size(), [&](const char* from, char* to) {
        reverse_axes<sizeof(Bits)>(from, to, header.shape);
      });
    }
    if (is_packed) return;
    const auto convert_by = [&](auto number_of) { convert<Bits>(array, header, name, number_of); };
    const char kind = header.type.kind;
    if (kind == 'i')
      return convert_by([](Bits bits) -> std::int64_t { return std::make_signed_t<Bits>(bits); });
    if (kind == 'u') return convert_by([](Bits bits) -> std::uint64_t { return bits; });
    if constexpr (sizeof(Bits) == 1) {
      convert_by([](Bits bits) -> std::int64_t { return bits != 0 ? 1 : 0; });
    } else {
      convert_by([](Bits bits) { return float_of(bits); });
    }
  });
}

}  // namespace rewrite::data
