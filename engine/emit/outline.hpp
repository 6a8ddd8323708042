#pragma once

#include <deque>

#include "ir/function.hpp"
#include "ir/graph.hpp"

namespace rewrite::emitter {

// C++ compilers limit nesting, and take more than linear time over a long function. This moves pieces of a
// very deep or long body into new functions, which it adds to `parts`, and gives the Lambda that is left.
Term outline(Graph& graph, const Function& function, Term lambda, std::deque<Function>& parts);

}  // namespace rewrite::emitter
