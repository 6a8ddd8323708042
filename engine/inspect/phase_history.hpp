#pragma once

#include <map>
#include <string>
#include <vector>

#include "front/program.hpp"
#include "pipeline/phase_observer.hpp"
#include "print/printer.hpp"

namespace rewrite {

// Keeps the program as it stood after each phase, and the rules that fired in it.
class PhaseHistory : public PhaseObserver {
 public:
  struct Snapshot {
    std::string phase;
    std::string program;
    bool saturates = false;
    bool schedules = false;
  };
  using Firings = Map<const Rule*, std::int64_t>;

  // The first snapshot is of the program as it stands now.
  PhaseHistory(Program& program, const std::vector<Function*>& roots)
      : snapshots{{"as read", print_program(program, roots)}}, program_(program) {}

  void entering(const Step& step, const Function* /*function*/) override {
    current_ = &firings[step.phase.name];
  }
  void fired(const Rule& rule, Term /*before*/, Term /*after*/) override { fired_often(rule, 1); }
  void fired_often(const Rule& rule, std::int64_t count) override {
    if (current_ != nullptr && count > 0) (*current_)[&rule] += count;
  }
  void completed(const Step& step, const std::vector<Function*>& roots) override {
    snapshots.push_back({step.phase.name, print_program(program_, roots),
                         step.phase.strategy == Phase::Strategy::Saturate, step.phase.schedule});
  }

  std::vector<Snapshot> snapshots;
  std::map<std::string, Firings> firings;  // by phase

 private:
  Program& program_;
  Firings* current_ = nullptr;
};

}  // namespace rewrite
