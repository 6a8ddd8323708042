#pragma once

#include <string>

#include "api/session.hpp"

namespace rewrite {

// For each rule that the job does not try but would with more options, those options.
Map<const Rule*, std::string> awaited_options(Session& session);

}  // namespace rewrite
