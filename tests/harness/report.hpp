#pragma once

#include "harness/program.hpp"

namespace rewrite::testing {

// All that `rewrite test` writes about this text.
inline std::string report_on(const std::string& text, const TestOptions& options = {.solver_effort = 0}) {
  const Result result = test(job_for(text), options);
  return result.text + errors_of(result);
}

}  // namespace rewrite::testing
