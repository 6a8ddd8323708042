#pragma once

#include <string>

#include "ir/term.hpp"

namespace rewrite {

// What is wrong with the types or the scope of a definition's Lambda, or "".
std::string flaw_in(Term lambda);

}  // namespace rewrite
