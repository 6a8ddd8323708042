#include "pipeline/derive_phase.hpp"

#include "derive/deriver.hpp"

namespace rewrite {

DerivePhase::DerivePhase(Program& program, const Pipeline& preparation, Observers& observers)
    : observers_(observers),
      step_{.phase = {.name = std::string(derive_phase)}},
      preparer_(program, make_plan(program, preparation, {.enabled = {"rounding.rules"}}), observers),
      deriver_(std::make_unique<derive::Deriver>(program,
                                                 [this](Term lambda, const Set<Symbol>& kept, bool is_exact) {
                                                   return prepare(lambda, kept, is_exact);
                                                 })) {}

DerivePhase::~DerivePhase() = default;

void DerivePhase::run(const std::vector<Function*>& roots) {
  deriver_->derive(roots);
  observers_.completed(step_, roots);
}

Term DerivePhase::run(Term expression) { return deriver_->derived(expression); }

void DerivePhase::catch_up(Function& function) {
  if (deriver_->is_behind(function)) deriver_->derive({&function});
}

Term DerivePhase::prepare(Term lambda, const Set<Symbol>& kept, bool is_exact) {
  observers_.entering(step_, nullptr);
  preparer_.keep(kept);
  for (const Step& step : preparer_.plan().steps) {
    if (!is_exact || !step.phase.when.fast_math)
      lambda = preparer_.apply(step, lambda, nullptr, observers_.if_any());
  }
  observers_.left(step_, nullptr, {});
  return lambda;
}

}  // namespace rewrite
