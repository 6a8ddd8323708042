#include "egraph/runner.hpp"

#include <algorithm>

#include "ir/substitute.hpp"

namespace rewrite::egraph {
namespace {

constexpr std::int64_t least_allowance = 1000;

// A rule may always fire once for each node of the input, however large that is.
std::int64_t allowance_for(const EGraph& graph, const SaturationOptions& options) {
  if (!options.backoff) return Backoff::unlimited;
  return std::max(least_allowance, static_cast<std::int64_t>(graph.node_count()));
}

}  // namespace

Runner::Runner(Program& program, const RuleSet& rules, TermGraph& graph, const SaturationOptions& options,
               const RewriteContext& context)
    : program_(program),
      rules_(rules),
      graph_(graph),
      options_(options),
      observer_(context.observer),
      allowance_(allowance_for(graph.graph, options)),
      witnesses_(program.graph, graph),
      applier_(program, context),
      by_terms_(graph, index_, witnesses_, applier_, context.observer) {
  by_ids_.is_timed = observer_ != nullptr && observer_->times_rules();
  by_ids_.is_logged = observer_ != nullptr && observer_->wants_terms();
  for (const CompiledRule* rule : rules.untriggered()) activate(*rule);
  if (!by_ids_.is_logged) return;
  for (const CompiledRule& rule : rules.compiled()) {
    if (!rule.rule->on_definition && observer_->explains(*rule.rule)) activate(rule);  // for its near misses
  }
}

SaturationReport Runner::run() {
  EGraph& graph = graph_.graph;
  SaturationReport report;
  const auto rebuild = [&] {
    graph.rebuild();
    report.nodes = static_cast<std::int64_t>(graph.node_count());
    report.classes = static_cast<std::int64_t>(graph.class_count());
  };
  rebuild();
  report.stop = report.nodes > options_.nodes ? Stop::Nodes : Stop::Iterations;
  while (report.stop == Stop::Iterations && report.iterations < options_.iterations) {
    const std::size_t version = graph.version();
    const bool has_room = iterate();
    rebuild();
    ++report.iterations;
    if (options_.progress) options_.progress(report);

    if (graph.version() != version) {
      has_fired_ = true;
      if (!has_room) report.stop = Stop::Nodes;
    } else if (const bool was_held_back = by_ids_.pardon(); !by_terms_.pardon() && !was_held_back) {
      report.stop = Stop::Saturated;
    }
  }
  return report;
}

// Both rewriters search the e-graph as it stood at the start. Returns whether it is still within its limit.
bool Runner::iterate() {
  take_in_operators();
  if (active_.empty()) return true;
  by_ids_.prepare(graph_.graph, index_, !by_terms_.is_empty());
  if (!by_terms_.is_empty() || by_ids_.is_logged) witnesses_.refresh();

  const auto limit = static_cast<std::size_t>(options_.nodes);
  if (!by_terms_.iterate(limit)) return false;
  for (const Active& rule : active_) {
    if (rule.is_flat && observer_ != nullptr)
      by_ids_.enable(rule.flat_id, observer_->allows(*rule.compiled->rule));
  }
  const bool has_room = by_ids_.iterate(graph_.graph, index_, limit);
  for (const Active& rule : active_) {
    if (rule.is_flat && observer_ != nullptr) report_flat(rule);
  }
  return has_room;
}

// Flattening a rule adds the operators of its right side, which may bring in further rules.
void Runner::take_in_operators() {
  for (; next_operator_ < graph_.vocabulary.size(); ++next_operator_) {
    const Meaning& meaning = graph_.vocabulary[next_operator_];
    if (!meaning.term || meaning.is_fixed) continue;
    if (takes_whole_tuple(meaning.term)) given_whole_tuples_.insert(&meaning.term.callee());
    for (const CompiledRule* rule : rules_.triggered_by(meaning.term)) activate(*rule);
  }
  for (Active& rule : active_) {
    if (!rule.is_flat || can_stay_flat(rule)) continue;
    rule.is_flat = false;
    by_ids_.enable(rule.flat_id, false);
    by_terms_.add(*rule.compiled, allowance_);
  }
}

void Runner::activate(const CompiledRule& compiled) {
  if (!activated_.insert(&compiled).second) return;
  Active& rule = active_.emplace_back(Active{&compiled});
  const bool is_explained = observer_ != nullptr && observer_->explains(*compiled.rule);
  if (const auto flat = !is_explained ? flatten(compiled, graph_.vocabulary) : std::nullopt) {
    const auto leads_back = [&](const Function* callee) { return applier_.leads_back(*callee); };
    rule.is_flat = std::ranges::none_of(callees(compiled.right), leads_back);
    if (rule.is_flat) rule.flat_id = by_ids_.add(flat->rule, allowance_);
    rule.drops_variable = drops_variable(flat->rule);
    rule.variables = flat->variables;
  }
  if (!rule.is_flat) by_terms_.add(compiled, allowance_);
}

// Class ids say nothing of traps, nor that `(f t)` is a call of f with the components of t.
bool Runner::can_stay_flat(const Active& rule) const {
  if (rule.drops_variable && graph_.has_traps()) return false;
  const auto is_given_tuple = [&](const Function* callee) { return given_whole_tuples_.contains(callee); };
  return given_whole_tuples_.empty() ||
         std::ranges::none_of(callees(rule.compiled->left.source), is_given_tuple);
}

void Runner::report_flat(const Active& rule) {
  const FlatRewriter::Activity& activity = by_ids_.activity(rule.flat_id);
  if (activity.matches == 0) return;
  if (by_ids_.is_timed) observer_->tried(*rule.compiled->rule, activity.matches, activity.seconds);
  if (!by_ids_.is_logged && activity.firings != 0)
    observer_->fired_often(*rule.compiled->rule, activity.firings);
  const std::size_t width = rule.variables.size() + 1;
  for (std::size_t row = 0; row < activity.log.size(); row += width)
    report_firing(rule, {&activity.log[row], width});
}

void Runner::report_firing(const Active& rule, Slice<ClassId> row) {
  Terms values;
  for (const ClassId id : row.first(rule.variables.size()))
    values.push_back(witnesses_[witnesses_.abridged(id)]);
  const auto instance = [&](Term side) {
    const Term term = substitute(program_.graph, side, rule.variables, values);
    return program_.graph.rebuild_at(term, term.operands(), term.binders(),
                                     graph_.place_of(row.back()).position);
  };
  observer_->fired(*rule.compiled->rule, instance(rule.compiled->left.source),
                   instance(rule.compiled->right));
}

}  // namespace rewrite::egraph
