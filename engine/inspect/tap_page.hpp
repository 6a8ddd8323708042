#pragma once

#include <string>

#include "inspect/tap_report.hpp"

namespace rewrite {

// One HTML page that needs no other file.
std::string tap_page(const TapReport& report);

}  // namespace rewrite
