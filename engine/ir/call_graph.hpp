#pragma once

#include <vector>

#include "ir/function.hpp"

namespace rewrite {

// Functions that call each other: RVSDG's phi.
struct CallComponent {
  std::vector<Function*> functions;
  std::vector<Function*> callees;  // of any of them, perhaps more than once
  bool recursive = false;
};

// The strongly connected components, callees first. `calls[i]` is what `functions[i]` calls; calls of
// functions that are not in the list make no edge.
std::vector<CallComponent> call_components(const std::vector<Function*>& functions,
                                           const std::vector<std::vector<Function*>>& calls);

}  // namespace rewrite
