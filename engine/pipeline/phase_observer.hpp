#pragma once

#include <vector>

#include "egraph/report.hpp"
#include "pipeline/plan.hpp"
#include "rule/observer.hpp"

namespace rewrite {

// An Observer that is also told which phase is at work on which function.
class PhaseObserver : public Observer {
 public:
  // If so, the work is not shared among threads.
  virtual bool needs_every_function() const { return true; }
  // The function is null where a step is applied to several at once, or to an expression.
  virtual void entering(const Step& /*step*/, const Function* /*function*/) {}
  // The function's body is now the step's result.
  virtual void left(const Step& /*step*/, const Function* /*function*/, Term /*before*/) {}
  virtual void iterated(const SaturationReport& /*so_far*/) {}
  virtual void saturated(const SaturationReport& /*report*/) {}
  // Every function that `roots` reach has been through the step.
  virtual void completed(const Step& /*step*/, const std::vector<Function*>& /*roots*/) {}
};

// Passes each event on to several observers.
class Observers : public PhaseObserver {
 public:
  void add(PhaseObserver& observer) { all_.push_back(&observer); }
  // Null when nobody watches, which spares the strategies their reports.
  PhaseObserver* if_any() { return all_.empty() ? nullptr : this; }

  bool allows(const Rule& rule) override;
  void fired(const Rule& rule, Term before, Term after) override;
  bool wants_terms() const override;
  void fired_often(const Rule& rule, std::int64_t count) override;
  bool explains(const Rule& rule) const override;
  void missed(const Rule& rule, Term term, const Miss& miss) override;
  bool times_rules() const override;
  void tried(const Rule& rule, std::int64_t matches, double seconds) override;
  bool needs_every_function() const override;
  void entering(const Step& step, const Function* function) override;
  void left(const Step& step, const Function* function, Term before) override;
  void iterated(const SaturationReport& so_far) override;
  void saturated(const SaturationReport& report) override;
  void completed(const Step& step, const std::vector<Function*>& roots) override;

 private:
  std::vector<PhaseObserver*> all_;
};

}  // namespace rewrite
