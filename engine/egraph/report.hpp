#pragma once

#include <cstdint>
#include <string_view>

namespace rewrite {

// Why a saturation ended.
enum class Stop : std::uint8_t { Saturated, Iterations, Nodes };

constexpr std::string_view spelling(Stop stop) {
  switch (stop) {
    case Stop::Saturated: return "saturated";
    case Stop::Iterations: return "iterations";
    case Stop::Nodes: return "nodes";
  }
  return "";
}

// Whether extraction has shown that the e-graph holds nothing cheaper. Of several, the greatest speaks for
// all.
enum class Extraction : std::uint8_t { None, Optimal, Heuristic };

constexpr std::string_view spelling(Extraction extraction) {
  return extraction == Extraction::Optimal ? "optimal" : "heuristic";
}

struct SaturationReport {
  std::int64_t iterations = 0;
  std::int64_t nodes = 0;
  std::int64_t classes = 0;
  Stop stop = Stop::Saturated;
  Extraction extraction = Extraction::None;
};

}  // namespace rewrite
