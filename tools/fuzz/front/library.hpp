#pragma once

#include <string>
#include <string_view>

namespace rewrite::fuzz {

// The library's types and primitives, and each function that the text names, directly or through others.
// The library is loaded for every input, and the whole of it would take nearly all the time.
std::string library_for(std::string_view text);

}  // namespace rewrite::fuzz
