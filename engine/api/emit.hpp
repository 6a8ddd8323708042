#pragma once

#include "api/session.hpp"
#include "emit/emit.hpp"

namespace rewrite {

// Optimises the session's program and writes it as C++. `entry` is the Lambda for that of the options.
std::string compile(Session& session, const CppOptions& options, Term entry, EntryResult result);

}  // namespace rewrite
