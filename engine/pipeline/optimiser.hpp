#pragma once

#include <memory>
#include <vector>

#include "match/rule_set.hpp"
#include "pipeline/phase_observer.hpp"
#include "pipeline/plan.hpp"

namespace rewrite {

// Runs a plan over a program, replacing each Function::body as it goes.
//
// A step takes the functions that are still reachable, callees first, so what is inlined has been through
// the step already. A function that a rule brings in late catches up on the steps that it missed.
class Optimiser {
 public:
  Optimiser(Program& program, Plan plan, Observers& observers);

  // Finds the defs that wait for their caller in a phase with `callers_first`, and says whether there are
  // any.
  bool let_callees_wait(const std::vector<Function*>& roots);
  void run(const std::vector<Function*>& roots);
  // A closed Lambda after `lower` alone, once run() has ended. What it calls goes through every step.
  Term lower_lambda(Term lambda);
  // One step on one Lambda, with no lasting effect. The function and the observer may be null.
  Term apply(const Step& step, Term lambda, const Function* function, PhaseObserver* observer);

  // To be called before terms that it has seen are freed.
  void forget_terms() {
    callees_.clear();
    scheduled_.clear();
  }

  bool has_finished(const Function& function) const;
  // Gives the function a body that has been through the plan elsewhere.
  void finish_as(Function& function, Term body);

  const Plan& plan() const { return plan_; }
  // Replaces the names of the functions that are not to be inlined.
  void keep(const Set<Symbol>& names) { plan_.kept = names; }

  // Is told of each body that a step has changed, and may change it again.
  std::function<void(Function&)> on_change;

 private:
  std::size_t index_of(const Step& step) const {
    return static_cast<std::size_t>(&step - plan_.steps.data());
  }
  const RuleSet& rules_of(const Step& step);
  void bring_through(const Step& step, Function& function);
  void prepare_callees(const Step& step, const Function& function);
  void finish_callees(const Step& step, Term term);
  std::vector<Function*> callees_of(Term lambda);

  Program& program_;
  Plan plan_;
  Observers& observers_;
  std::vector<std::unique_ptr<RuleSet>> rule_sets_;  // compiled when first needed
  Map<const Function*, std::size_t> steps_begun_;
  // Of the functions that are not defs, for the defs that they call.
  Map<const Function*, std::size_t> steps_searched_;
  // Most steps leave most bodies as they are, so what is known of a body is kept.
  Map<Term, std::vector<Function*>> callees_;
  Set<Term> scheduled_;
  Set<const Function*> waiting_;
};

}  // namespace rewrite
