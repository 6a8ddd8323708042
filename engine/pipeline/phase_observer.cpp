#include "pipeline/phase_observer.hpp"

#include <algorithm>

namespace rewrite {

bool Observers::allows(const Rule& rule) {
  return std::ranges::all_of(all_, [&](PhaseObserver* each) { return each->allows(rule); });
}

void Observers::fired(const Rule& rule, Term before, Term after) {
  for (PhaseObserver* each : all_) each->fired(rule, before, after);
}

bool Observers::wants_terms() const { return std::ranges::any_of(all_, &PhaseObserver::wants_terms); }

void Observers::fired_often(const Rule& rule, std::int64_t count) {
  for (PhaseObserver* each : all_) each->fired_often(rule, count);
}

bool Observers::explains(const Rule& rule) const {
  return std::ranges::any_of(all_, [&](const PhaseObserver* each) { return each->explains(rule); });
}

void Observers::missed(const Rule& rule, Term term, const Miss& miss) {
  for (PhaseObserver* each : all_) {
    if (each->explains(rule)) each->missed(rule, term, miss);
  }
}

bool Observers::times_rules() const { return std::ranges::any_of(all_, &PhaseObserver::times_rules); }

void Observers::tried(const Rule& rule, std::int64_t matches, double seconds) {
  for (PhaseObserver* each : all_) each->tried(rule, matches, seconds);
}

bool Observers::needs_every_function() const {
  return std::ranges::any_of(all_, &PhaseObserver::needs_every_function);
}

void Observers::entering(const Step& step, const Function* function) {
  for (PhaseObserver* each : all_) each->entering(step, function);
}

void Observers::left(const Step& step, const Function* function, Term before) {
  for (PhaseObserver* each : all_) each->left(step, function, before);
}

void Observers::iterated(const SaturationReport& so_far) {
  for (PhaseObserver* each : all_) each->iterated(so_far);
}

void Observers::saturated(const SaturationReport& report) {
  for (PhaseObserver* each : all_) each->saturated(report);
}

void Observers::completed(const Step& step, const std::vector<Function*>& roots) {
  for (PhaseObserver* each : all_) each->completed(step, roots);
}

}  // namespace rewrite
