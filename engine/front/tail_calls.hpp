#pragma once

#include "ir/function.hpp"
#include "ir/graph.hpp"

namespace rewrite {

// The function's Lambda with its tail calls of itself as jumps to a loop over the parameters that change.
Term loop_tail_calls(Graph& graph, const Function& function, Term lambda);

}  // namespace rewrite
