#pragma once

#include "front/program.hpp"

namespace rewrite::scheduling {

// Moves invariant work to just outside the outermost loop or lambda that it can leave.
Term hoist_invariants(Program& program, Term lambda);

// Replaces work by a variable wherever equal work is certain to have been done already.
Term share_equal_work(Graph& graph, Term lambda);

}  // namespace rewrite::scheduling
