#pragma once

#include "egraph/snapshot.hpp"
#include "egraph/terms/term_graph.hpp"

namespace rewrite::egraph {

// Adds a rebuilt e-graph to the snapshot.
void describe(const TermGraph& graph, Slice<Region> bodies, EGraphSnapshot& snapshot);

}  // namespace rewrite::egraph
