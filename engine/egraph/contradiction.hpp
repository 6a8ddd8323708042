#pragma once

#include "egraph/runner.hpp"

namespace rewrite::egraph {

// The Error for a run that has made two different literals equal. It names rules that are enough to do that,
// and of which none can be left out. They are found by running again with fewer, so a sound run pays nothing.
Error explain_contradiction(const TermGraph& graph, const Runner& runner, Slice<SaturationInput> inputs,
                            const SaturationOptions& options, const RewriteContext& context);

}  // namespace rewrite::egraph
