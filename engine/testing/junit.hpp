#pragma once

#include <string>

#include "testing/test_report.hpp"

namespace rewrite {

// JUnit XML, with a suite for each file.
std::string to_junit(const TestReport& report, const Sources& sources);

// JUnit XML for a run that gave no report: one case, with the errors.
std::string errors_to_junit(std::string_view message, std::string_view details);

}  // namespace rewrite
