#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rewrite {

// One line of the shortest way from one list of lines to another.
struct LineEdit {
  enum class Kind : std::uint8_t { Kept, Removed, Added };

  Kind kind;
  std::size_t line;  // its index in `from` if it is removed, and otherwise in `to`
};

// Lines that are added come after those that they replace.
std::vector<LineEdit> line_edits(const std::vector<std::string_view>& from,
                                 const std::vector<std::string_view>& to);

// The lines of two texts, indented: "- " before those only in `from`, and "+ " before those only in `to`.
std::string line_diff(std::string_view from, std::string_view to);

}  // namespace rewrite
