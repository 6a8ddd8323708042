#pragma once

#include <string_view>

namespace rewrite::backend {

// Whether the C library has the name in the global namespace: for a function or a variable, or for a type.
bool is_c_function(std::string_view name);
bool is_c_type(std::string_view name);

}  // namespace rewrite::backend
