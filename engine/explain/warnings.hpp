#pragma once

#include <deque>
#include <vector>

#include "front/rule.hpp"
#include "support/error.hpp"

namespace rewrite {

// Variables that nothing uses, and rules that an earlier one in the list always gets ahead of.
std::vector<Problem> warnings_about(const std::vector<const Rule*>& rules);

// Rules that have the name of an earlier one. A user's rule may take the name of a shipped one.
std::vector<Problem> warnings_about_names(const std::deque<Rule>& rules);

}  // namespace rewrite
