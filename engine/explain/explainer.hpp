#pragma once

#include <map>
#include <optional>
#include <string>

#include "pipeline/phase_observer.hpp"

namespace rewrite {

// Gathers the firings and near misses of one rule, for `rewrite why`.
class Explainer : public PhaseObserver {
 public:
  explicit Explainer(Symbol rule) : rule_(rule) {}

  void entering(const Step& step, const Function* function) override;
  void fired(const Rule& rule, Term before, Term after) override;
  bool wants_terms() const override { return true; }
  bool explains(const Rule& rule) const override { return rule.name == rule_; }
  void missed(const Rule& rule, Term term, const Miss& miss) override;

  // In source order.
  std::string report(const Sources& sources) const;

 private:
  // A term is tried in every pass of every phase, so only its nearest miss is kept.
  struct Site {
    std::vector<std::string> firings;
    std::string miss;
    int progress = -1;
    bool is_dearer = false;
  };

  Site& site_of(Term term) { return sites_[term && term.position() ? term.position() : definition_]; }

  Symbol rule_;
  std::string phase_;
  Position definition_;
  std::map<Position, Site> sites_;
};

}  // namespace rewrite
