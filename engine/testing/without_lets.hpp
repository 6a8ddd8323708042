#pragma once

#include "ir/graph.hpp"

namespace rewrite {

// Whether two Lambdas are equal up to renaming, pure lets and the spelling of parameter lists.
bool equal_up_to_lets(Graph& graph, Term first, Term second);

}  // namespace rewrite
