#pragma once

#include <functional>
#include <string>
#include <vector>

namespace rewrite::command {

// Calls `work`, and again whenever a file that it gave back is saved, appears or goes. A folder stands for
// its .ks and .rules files.
[[noreturn]] void watch(const std::function<std::vector<std::string>()>& work);

}  // namespace rewrite::command
