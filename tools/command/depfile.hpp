#pragma once

#include <string>
#include <vector>

namespace rewrite::command {

// Rules for Make or Ninja, as `cc -MD -MP` writes them: the target depends on the files, and a file that
// has gone is no error. Throws std::runtime_error for a name that they cannot hold.
std::string dependency_rules(const std::string& target, const std::vector<std::string>& files);

}  // namespace rewrite::command
