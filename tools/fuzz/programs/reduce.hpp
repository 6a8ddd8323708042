#pragma once

#include <functional>
#include <string>

namespace rewrite::fuzz {

// A smaller program of which `still_fails` holds, as it does of `text`.
std::string reduce(const std::string& text, const std::function<bool(const std::string&)>& still_fails);

}  // namespace rewrite::fuzz
