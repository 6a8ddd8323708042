#pragma once

#include "ir/graph.hpp"

namespace rewrite {

// The term with a dummy for each part that never reaches its result, a condition, an effect or an assert.
// Values are followed through lets, jumps and the components of tuples, so variables of a loop that only feed
// each other are no longer read at all.
Term live_work(Graph& graph, Term term);

}  // namespace rewrite
