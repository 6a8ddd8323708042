#pragma once

#include "egraph/proof/trees.hpp"

namespace rewrite::egraph {

// An e-graph keeps the first reason that it had for each equality, which need not be the shortest. This looks
// for a shorter way: breadth first from every term of the proof at once, by the lemmas in either direction,
// until it has done `work`. It also cuts out any stretch that comes back to the same term.
TreeSteps take_shortcuts(Trees& trees, Tree start, TreeSteps steps, Slice<Lemma> lemmas, std::int64_t work);

}  // namespace rewrite::egraph
