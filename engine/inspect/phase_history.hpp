#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "pipeline/phase_observer.hpp"

namespace rewrite {

// Keeps the program as it stood after each phase, and the rules that fired in it.
class PhaseHistory : public PhaseObserver {
 public:
  struct Snapshot {
    std::string phase;
    std::string program;
    std::map<std::string, std::int64_t> firings;
  };

  // The first snapshot is of the program as it stands now.
  explicit PhaseHistory(std::function<std::string()> print)
      : snapshots{{"as read", print()}}, print_(std::move(print)) {}

  void fired(const Rule& rule, Term /*before*/, Term /*after*/) override {
    ++firings_[std::string(rule.name.text())];
  }
  void completed(const Step& step, const std::vector<Function*>& /*roots*/) override {
    snapshots.push_back({step.phase.name, print_(), std::exchange(firings_, {})});
  }

  std::vector<Snapshot> snapshots;

 private:
  std::function<std::string()> print_;
  std::map<std::string, std::int64_t> firings_;
};

}  // namespace rewrite
