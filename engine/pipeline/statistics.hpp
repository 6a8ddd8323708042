#pragma once

#include <deque>
#include <optional>
#include <string>

#include "pipeline/constraints.hpp"
#include "pipeline/phase_observer.hpp"
#include "support/stopwatch.hpp"

namespace rewrite {

// Counts and times the work of each phase and rule, for `--stats`.
class Statistics : public PhaseObserver {
 public:
  void fired(const Rule& rule, Term before, Term after) override;
  void fired_often(const Rule& rule, std::int64_t count) override;
  bool times_rules() const override { return true; }
  void tried(const Rule& rule, std::int64_t matches, double seconds) override;
  void entering(const Step& step, const Function* function) override;
  void left(const Step& step, const Function* function, Term before) override;
  void saturated(const SaturationReport& report) override;

  bool has_begun() const { return !phases_.empty(); }
  std::string to_json(const Sources& sources, Slice<ConstraintSystem> systems) const;

 private:
  struct RuleWork {
    std::int64_t fired = 0;
    std::int64_t matches = 0;
    double seconds = 0;
  };
  struct PhaseWork {
    std::string name;
    double seconds = 0;
    Map<const Rule*, RuleWork> rules;
    std::optional<SaturationReport> saturation;  // summed over the e-graphs
  };

  Stopwatch whole_;
  Stopwatch step_;
  std::deque<PhaseWork> phases_;
  PhaseWork* current_ = nullptr;
  std::optional<SaturationReport> saturation_;
};

}  // namespace rewrite
