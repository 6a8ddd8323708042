#pragma once

#include <string_view>

#include "front/rule.hpp"

namespace rewrite {

// By its own name, or by the name or a path of its file.
bool is_named(const Rule& rule, std::string_view name);

}  // namespace rewrite
