#pragma once

#include <cstdint>

namespace rewrite {

constexpr std::uint64_t mix(std::uint64_t seed, std::uint64_t value) {
  const std::uint64_t product = (seed ^ value) * 0x9E3779B97F4A7C15ULL + seed;
  return product ^ (product >> 29U);
}

}  // namespace rewrite
