#pragma once

#include "api/session.hpp"

namespace rewrite {

// What `check` does once the job is loaded: it adds to the session's warnings, and throws the errors.
void check_loaded(Session& session);

}  // namespace rewrite
