#pragma once

#include "api/session.hpp"

namespace rewrite {

// The goals of the job's program. Throws an Error with the mistakes in all of them.
std::vector<const RuleTest*> goals_of(Session& session);

}  // namespace rewrite
