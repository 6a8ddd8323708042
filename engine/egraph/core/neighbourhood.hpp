#pragma once

#include <optional>
#include <vector>

#include "egraph/core/egraph.hpp"

namespace rewrite::egraph {

// The members that a pattern of `height` levels can reach in a match that includes a node stamped `since`
// or later. Nothing if there are so many such nodes that it is quicker to take all the members.
//
// Late in a long run an iteration changes little. A few sweeps to find where are far cheaper than
// indexing and searching everything.
std::optional<std::vector<Member>> neighbourhood(const EGraph& graph, Stamp since, int height);

}  // namespace rewrite::egraph
