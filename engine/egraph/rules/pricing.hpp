#pragma once

#include "egraph/rules/survey.hpp"

namespace rewrite::egraph {

// Gives each node the value of the first `cost` that applies to it.
class Pricing : public Survey {
 public:
  explicit Pricing(Workshop& workshop) : Survey(workshop) {}

  // For a rebuilt e-graph whose facts are up to date. A negative cost is an Error.
  void update();

 private:
  bool is_wanted(const Probe& probe) const override;
  void matched(const Probe& probe, Slots slots) override;

  Map<Node, const CompiledRule*> priced_by_;
};

}  // namespace rewrite::egraph
