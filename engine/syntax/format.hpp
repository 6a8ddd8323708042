#pragma once

#include <string>

#include "rewrite/limits.hpp"
#include "support/source.hpp"

namespace rewrite {

// The file in the layout of `rewrite fmt`, with its comments and the spellings of its literals. It throws an
// Error if the file has a syntax error.
std::string format_source(const SourceFile& file, const Limits& limits);

}  // namespace rewrite
