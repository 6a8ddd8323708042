#pragma once

#include "api/session.hpp"

namespace rewrite {

// Note [Threads]
// A Program belongs to one thread. So for `-j` each further thread reads the job's files into a twin, and
// optimises a share of the roots there; the results are then copied back. What a function becomes does not
// depend on which roots reach it, so the output is the same. A function that several shares call is
// optimised in each.

// Runs the session's optimiser over the roots, on as many threads as the job allows and can use.
void optimise_in_shares(Session& session, const std::vector<Function*>& roots, Goal goal,
                        const std::string& until);

}  // namespace rewrite
