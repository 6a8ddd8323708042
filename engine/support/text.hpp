#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace rewrite {

// A final newline ends the last line and does not start another.
std::vector<std::string_view> lines_in(std::string_view text);

// Only ASCII letters change.
std::string lower_case(std::string_view text);

// "1 operand", "2 operands"
std::string counted(std::size_t count, std::string_view noun);

}  // namespace rewrite
