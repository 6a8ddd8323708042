#include "schedule/schedule.hpp"

#include "schedule/passes.hpp"

namespace rewrite {

// Hoisting goes first, because it brings together equal work from different loops.
Term schedule(Program& program, Term lambda) {
  return scheduling::share_equal_work(program.graph, scheduling::hoist_invariants(program, lambda));
}

}  // namespace rewrite
