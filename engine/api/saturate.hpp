#pragma once

#include "api/session.hpp"

namespace rewrite {

// The program's own rules, as a step that saturates.
Step own_saturation(Session& session);

struct SaturatedDefs {
  std::vector<Function*> defs;
  SaturationResult result;
};

// Applies a step that saturates to the roots and the defs that they call, all in one e-graph.
SaturatedDefs saturate_together(Session& session, const Step& step, const std::vector<Function*>& roots,
                                EGraphSnapshot* snapshot);

}  // namespace rewrite
