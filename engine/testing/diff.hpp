#pragma once

#include <string>
#include <string_view>

namespace rewrite {

// The lines of two texts, indented: "- " before those only in `from`, and "+ " before those only in `to`.
std::string line_diff(std::string_view from, std::string_view to);

}  // namespace rewrite
