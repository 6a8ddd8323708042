#pragma once

#include <cstdint>
#include <string>

#include "support/source.hpp"
#include "support/symbol.hpp"

namespace rewrite {

// What `rewrite test` found out about one test, goal, rule, infer or edef.
struct Verdict {
  enum class Subject : std::uint8_t { Test, Goal, Rule, Infer, Edef, Derivative };
  enum class Outcome : std::uint8_t { Passed, Proved, Tested, NotChecked, NeverApplies, Failed };

  Subject subject = Subject::Test;
  Symbol name;
  Position position;
  Outcome outcome = Outcome::Passed;
  std::string summary;  // a phrase
  std::string details;  // of a failure: whole lines
  double seconds = 0;

  // As `rule "NAME"`.
  std::string title() const;
  bool failed() const { return outcome == Outcome::Failed; }
};

}  // namespace rewrite
