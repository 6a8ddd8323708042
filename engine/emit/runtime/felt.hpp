#ifndef REWRITE_RUNTIME_FELT
#define REWRITE_RUNTIME_FELT

#include "base.hpp"

namespace rewrite::cpp {

// An element of the field of 2^64 - 2^32 + 1 elements.
struct Felt {
  static constexpr std::uint64_t modulus = 0xFFFF'FFFF'0000'0001;
  static constexpr std::uint64_t epsilon = 0xFFFF'FFFF;  // 2^64 in the field

  std::uint64_t residue;  // below the modulus

  static constexpr Felt of(Int n) { return {n < 0 ? modulus + std::uint64_t(n) : std::uint64_t(n)}; }

  friend constexpr bool operator==(Felt, Felt) = default;
  friend constexpr Felt operator-(Felt a) { return Felt{} - a; }
  friend constexpr Felt operator-(Felt a, Felt b) {
    return {a.residue - b.residue + (a.residue < b.residue ? modulus : 0)};
  }
  friend constexpr Felt operator+(Felt a, Felt b) { return a - Felt{modulus - b.residue}; }
  // In the field 2^96 is -1, so the top word of the product folds down without a division.
  friend constexpr Felt operator*(Felt a, Felt b) {
    const __uint128_t product = __uint128_t(a.residue) * b.residue;
    const auto low = std::uint64_t(product);
    const auto high = std::uint64_t(product >> 64);
    return Felt{low < modulus ? low : low - modulus} - Felt{high >> 32} + Felt{(high & epsilon) * epsilon};
  }
};

}  // namespace rewrite::cpp

#endif
