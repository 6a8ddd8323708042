#include "directed/selector.hpp"

#include "ir/substitute.hpp"
#include "support/stopwatch.hpp"

namespace rewrite {

Selector::Selector(Graph& graph, const RuleSet& rules, Applier& applier, Observer* observer)
    : graph_(graph),
      rules_(rules),
      applier_(applier),
      observer_(observer),
      timed_(observer != nullptr && observer->times_rules()),
      on_definitions_(rules.on_definitions()) {
  if (observer == nullptr || !observer->wants_terms()) return;
  for (const CompiledRule& each : rules.compiled()) {
    if (!each.rule->saturates && !each.rule->on_definition && observer->explains(*each.rule))
      explained_.push_back(&each);
  }
}

std::optional<Selection> Selector::select(Term term, bool early, bool may_defer) {
  applier_.premises.forget();
  auto selection = first_of(candidates(term, early), term, may_defer);
  if (!explained_.empty()) explain(term, early, selection ? selection->rule : nullptr);
  return selection;
}

RuleIndex::Candidates Selector::candidates(Term term, bool early) {
  RuleIndex::Candidates found;
  const RuleIndex& index = rules_.index();
  index.candidates(term, early, applier_.scope, found);
  if (term.is(Kind::Call) && !index.on_any_call().empty()) {
    const auto admits = [&](const CompiledRule& rule) { return applier_.admits_callee(rule, term); };
    for (const CompiledRule* rule : index.on_calls_of(term.callee(), admits)) {
      if (rule->rule->early == early) found.push_back(rule);
    }
  }
  if (found.size() < 2) return found;
  std::ranges::sort(found);  // they are elements of one vector
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

std::optional<Selection> Selector::on_definition(Term lambda) {
  auto selection = first_of(on_definitions_, lambda, false);
  // The shipped rules do not undo what a user's rule has made of a signature.
  const auto is_shipped = [](const CompiledRule* each) { return each->rule->origin == Origin::Library; };
  if (selection && selection->rule->origin != Origin::Library) std::erase_if(on_definitions_, is_shipped);
  return selection;
}

std::optional<Selection> Selector::on_pair(const CompiledRule& rule, Term pair) {
  applier_.premises.forget();
  auto selection = first_of({&rule}, pair, false);
  if (selection || std::ranges::find(explained_, &rule) == explained_.end()) return selection;
  if (const auto miss = applier_.explain(rule, pair)) observer_->missed(*rule.rule, pair, *miss);
  return std::nullopt;
}

std::optional<Selection> Selector::first_of(Slice<const CompiledRule*> candidates, Term term,
                                            bool may_defer) {
  for (const CompiledRule* candidate : candidates) {
    const auto passes = [&](const OperandTest& test) { return may_pass(test, term, applier_.scope); };
    if (!std::ranges::all_of(candidate->operand_tests, passes)) continue;
    auto firing = attempt(*candidate, term, may_defer);
    if (!firing || (observer_ != nullptr && !observer_->allows(*candidate->rule))) continue;
    Selection selection{candidate->rule, std::move(*firing)};
    if (observer_ != nullptr) report(selection, term);
    return selection;
  }
  return std::nullopt;
}

std::optional<Firing> Selector::attempt(const CompiledRule& rule, Term term, bool may_defer) {
  if (!timed_) return applier_.attempt(rule, term, may_defer);
  const Stopwatch stopwatch;
  auto firing = applier_.attempt(rule, term, may_defer);
  observer_->tried(*rule.rule, firing ? 1 : 0, stopwatch.seconds());
  return firing;
}

void Selector::report(const Selection& selection, Term term) const {
  const Firing& firing = selection.firing;
  const bool completes = firing.variable && observer_->wants_terms();
  observer_->fired(
      *selection.rule, term,
      completes ? substitute(graph_, firing.result, {firing.variable}, {firing.value}) : firing.result);
}

void Selector::explain(Term term, bool early, const Rule* winner) {
  for (const CompiledRule* each : explained_) {
    if (each->rule == winner || each->rule->apart || each->rule->early != early ||
        !has_head(term, each->left))
      continue;
    if (const auto miss = applier_.explain(*each, term)) {
      observer_->missed(*each->rule, term, *miss);
    } else if (winner != nullptr) {
      observer_->missed(
          *each->rule, term,
          {.cause = Miss::Cause::Preempted, .found = term, .detail = std::string(winner->name.text())});
    }
  }
}

}  // namespace rewrite
