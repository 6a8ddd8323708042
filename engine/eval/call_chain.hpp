#pragma once

#include <vector>

#include "ir/term.hpp"
#include "support/error.hpp"

namespace rewrite::eval {

// Notes for the calls that were under way at a trap, which are given outermost first. A call that repeats is
// shown once, and a long chain by its two ends.
std::vector<Note> describe_calls(Slice<Term> calls, Position trap);

}  // namespace rewrite::eval
