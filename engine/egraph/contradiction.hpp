#pragma once

#include "egraph/runner.hpp"

namespace rewrite::egraph {

// The Error for a run that has made two different literals equal. It shows the chain of rules from one to the
// other, which comes from running again with a ledger, so a sound run pays nothing.
Error explain_contradiction(const TermGraph& graph, const Runner& runner, Slice<SaturationInput> inputs,
                            const SaturationOptions& options, const RewriteContext& context);

}  // namespace rewrite::egraph
