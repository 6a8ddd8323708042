#pragma once

#include "front/program.hpp"

namespace rewrite {

// Places the pure work of a definition's Lambda. It keeps the lets that are there, and adds lets that share
// equal work and that hoist invariant work out of loops and lambdas. Work that is costly or may trap runs
// only where it was certain to run. Effects, jumps, functions and stages stay where they are.
// Takes any term, before or after `lower`, and gives the same term back if there is nothing to gain.
Term schedule(Program& program, Term lambda);

}  // namespace rewrite
