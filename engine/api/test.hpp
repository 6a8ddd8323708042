#pragma once

#include "api/session.hpp"
#include "testing/test_report.hpp"

namespace rewrite {

// What `test` does once the job is loaded, for the tests, goals and rules of these files. `on_verdict` is
// told of each of those as soon as it is decided.
TestReport run_tests(Session& session, const TestOptions& options,
                     const std::vector<const SourceFile*>& files,
                     const std::function<void(const Verdict&)>& on_verdict = {});

}  // namespace rewrite
