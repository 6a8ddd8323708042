#pragma once

#include <vector>

#include "front/rule.hpp"

namespace rewrite {

// Rules compiled for matching. Where several match, the first in the list wins.
class RuleSet {
 public:
  explicit RuleSet(const std::vector<const Rule*>& rules);
};

}  // namespace rewrite
