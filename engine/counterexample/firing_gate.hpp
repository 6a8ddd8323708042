#pragma once

#include <cstddef>
#include <vector>

#include "pipeline/phase_observer.hpp"

namespace rewrite {

// Allows only so many firings. Rewriting is deterministic, so two runs whose gates differ by one give the
// whole term just before and just after that firing.
class FiringGate : public PhaseObserver {
 public:
  struct Passed {
    const Rule* rule;
    Term before;
    Term after;
  };

  explicit FiringGate(std::size_t most = SIZE_MAX) : most_(most) {}

  bool allows(const Rule& rule) override {
    if (passed.size() == most_) return false;
    passed.push_back({&rule});
    return true;
  }
  void fired(const Rule& rule, Term before, Term after) override {
    if (!passed.empty() && passed.back().rule == &rule) passed.back() = {&rule, before, after};
  }
  bool wants_terms() const override { return true; }

  std::vector<Passed> passed;

 private:
  std::size_t most_;
};

}  // namespace rewrite
