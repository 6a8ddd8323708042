#pragma once

#include "api/session.hpp"

namespace rewrite {

// Optimises the session's program and writes it as C++.
std::string compile(Session& session, const CppOptions& options);

}  // namespace rewrite
