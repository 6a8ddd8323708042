#pragma once

#include <string>
#include <string_view>

#include "egraph/snapshot.hpp"

namespace rewrite {

// In quotes, with its escapes.
std::string json_string(std::string_view text);

// The format of the egraph-serialize crate.
std::string to_json(const EGraphSnapshot& snapshot);

}  // namespace rewrite
