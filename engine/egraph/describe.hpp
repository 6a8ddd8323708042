#pragma once

#include "egraph/snapshot.hpp"
#include "egraph/terms/term_graph.hpp"

namespace rewrite::egraph {

// The e-graph must have been rebuilt.
EGraphSnapshot describe(const TermGraph& graph, Slice<Region> bodies);

}  // namespace rewrite::egraph
