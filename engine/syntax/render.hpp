#pragma once

#include <string>

#include "support/error.hpp"

namespace rewrite {

// "file:line:column: error: message" and the source, with the form at that position underlined; then the same
// for each note.
std::string render(const Problem& problem, const Sources& sources);
// The same for the problem alone, or for one of its notes.
std::string render(Position position, std::string_view severity, std::string_view message,
                   const Sources& sources);

}  // namespace rewrite
