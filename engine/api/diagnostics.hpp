#pragma once

#include "rewrite/result.hpp"
#include "support/error.hpp"

namespace rewrite {

// In a handler: what the exception has to say to the user. A std::bad_alloc is thrown on, to where the work's
// memory is free again.
std::vector<Problem> caught_problems();

Diagnostic diagnose(const Problem& problem, const Sources& sources);
Diagnostic out_of_memory();

}  // namespace rewrite
