#pragma once

#include "egraph/extract/layout.hpp"
#include "egraph/terms/specimens.hpp"

namespace rewrite::egraph {

// The term that a layout stands for, as the end of a proof. The e-graph must still have its hash-cons.
Specimens::Id specimen_of(const Layout& layout, ClassId root, TermGraph& source, const Selection& selection,
                          Specimens& specimens);

}  // namespace rewrite::egraph
