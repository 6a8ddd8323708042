#pragma once

#include <cstdint>

#include "ir/term.hpp"

namespace rewrite::egraph {

// A hash that is the same for closed terms that differ only in their pure lets and the names of their
// variables.
std::uint64_t fingerprint(Term term);

}  // namespace rewrite::egraph
