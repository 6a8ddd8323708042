#pragma once

#include <vector>

#include "egraph/extract/layout.hpp"

namespace rewrite::egraph {

// The body that a layout stands for, with a let for each step that is used twice or from an inner region.
// Steps that are not needed are left out. `nodes` is told which node each new term stands for.
Term write_term(Graph& terms, const Vocabulary& vocabulary, const Layout& layout, Map<Term, Node>& nodes);

}  // namespace rewrite::egraph
