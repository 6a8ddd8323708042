#pragma once

#include <string>
#include <vector>

#include "reference/reference.hpp"
#include "runs.hpp"

namespace rewrite::fuzz {

// What the language promises of the runs of one program, worked out by the reference evaluator.
//
// A program that traps is also run leniently, a few times, with different made-up values in place of the work
// whose trap may be skipped. An optimised run that goes on past such work has claimed that nothing depends on
// it, so it must agree with every one of them.
class Promises {
 public:
  struct Breach {
    std::string kind;
    std::string expected;
  };

  Promises(const reference::Text& text, const std::string& entry, bool single_precision);

  reference::Outcome::End end() const { return strict_.end; }
  // How many steps the interpreter may take.
  std::int64_t steps() const;

  std::optional<Breach> broken_at_o0(const Run& run) const;
  std::optional<Breach> broken_when_optimised(const Run& run) const;

 private:
  reference::Outcome strict_;
  // All of these must allow an optimised run.
  std::vector<reference::Outcome> bounds_;
};

}  // namespace rewrite::fuzz
