#pragma once

#include <vector>

#include "ir/function.hpp"
#include "ir/graph.hpp"
#include "support/error.hpp"

namespace rewrite {

// Works out the traits of newly elaborated functions, and whether they are recursive or broken. Their
// bodies were built before that was known, so they are rebuilt, which puts their effects in order.
void infer_traits(Graph& graph, const std::vector<Function*>& functions, std::vector<Problem>& problems);

// The term, rebuilt with the traits that its callees have now.
Term with_current_traits(Graph& graph, Term term);

}  // namespace rewrite
