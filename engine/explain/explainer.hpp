#pragma once

#include <map>
#include <optional>
#include <string>

#include "pipeline/phase_observer.hpp"

namespace rewrite {

// Gathers the firings and near misses of a rule, or of all that it is shown, for `rewrite why`.
class Explainer : public PhaseObserver {
 public:
  // For a run of the pipeline.
  explicit Explainer(Symbol rule) : rule_(rule) {}
  // For a test. Without a name it explains every rule of the test.
  Explainer(Symbol rule, const RuleTest& test) : rule_(rule), whole_(test.position) {}

  void entering(const Step& step, const Function* function) override;
  void fired(const Rule& rule, Term before, Term after) override;
  bool wants_terms() const override { return true; }
  bool explains(const Rule& rule) const override { return !rule_ || rule.name == rule_; }
  void missed(const Rule& rule, Term term, const Miss& miss) override;

  // In source order.
  std::string report(const Sources& sources) const;

 private:
  struct Change {
    std::string phase;
    std::string lines;

    bool operator==(const Change&) const = default;
  };
  struct NearMiss {
    const Rule* rule;
    std::string phase;
    Term term;
    Miss miss;
    int progress;
  };
  // A term is tried in every pass of every phase, so only its nearest miss is kept.
  struct Site {
    std::vector<Change> firings;
    std::optional<NearMiss> nearest;
  };

  Site& site_of(const Rule& rule, Term term);
  void gave(const Rule& rule, Term term, Term value);

  Symbol rule_;
  std::string phase_;                                            // empty in a test
  Position whole_;                                               // of the definition or the test
  std::map<std::pair<Position, std::string_view>, Site> sites_;  // by place and rule
};

}  // namespace rewrite
