#pragma once

#include <string>
#include <vector>

#include "front/rule.hpp"
#include "testing/verdict.hpp"

namespace rewrite {

struct TestReport {
  std::vector<Verdict> verdicts;
  std::vector<const Rule*> unfired;  // by any test
  std::vector<std::string> remarks;

  std::size_t count(Verdict::Outcome outcome) const;
};

// A line for each rule, then the failures in full, and last "N passed, N failed".
std::string to_text(const TestReport& report, const Sources& sources);

}  // namespace rewrite
