#pragma once

#include <string>

#include "inspect/html.hpp"
#include "inspect/tap_report.hpp"

namespace rewrite {

enum class Side : std::uint8_t { Written, Optimised };

// The id of a line of a listing, or "" if the page does not have that line.
std::string line_id(const TapReport& report, const SourceFile& file, std::size_t line);
// The same for the line of the program's source that a position is on.
std::string source_line_id(const TapReport& report, Position position);

// The id of the box in which that run stopped.
std::string stopped_box_id(Side side);

// The boxes of one run, under a list of those that build vectors.
void write_flows(Html& html, const TapReport& report, Side side);

}  // namespace rewrite
