#pragma once

#include <vector>

#include "front/rule.hpp"
#include "support/error.hpp"

namespace rewrite {

// Variables that nothing uses, and rules that an earlier one in the list always gets ahead of.
std::vector<Problem> warnings_about(const std::vector<const Rule*>& rules);

}  // namespace rewrite
