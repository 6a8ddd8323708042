#include "egraph/rules/survey.hpp"

#include "eval/format.hpp"
#include "front/program.hpp"

namespace rewrite::egraph {

Survey::Probe::Probe(Survey& owner, const CompiledRule& rule, Shape its_shape)
    : survey(owner), compiled(rule), shape(std::move(its_shape)) {
  for (const ScopeTest& test : shape.tests) shape.query.conditions.push_back(test.slots());
}

bool Survey::Probe::holds(std::size_t condition, Slots slots) {
  return shape.tests[condition].holds(slots, survey.workshop_.source, survey.workshop_.tables);
}

std::size_t Survey::Probe::apply(Batch& batch) {
  for (std::size_t row = 0; row < batch.size(); ++row) survey.matched(*this, batch.row(row));
  return 0;
}

Survey::Survey(Workshop& workshop)
    : workshop_(workshop),
      calculator_(workshop.source, workshop.tables, workshop.witnesses, rewriter_.index()),
      account_(rewriter_.open_account(Backoff::unlimited)) {}

void Survey::add_shapes(const CompiledRule& rule, Specialiser& specialiser) {
  specialiser.for_each_shape(rule,
                             [&](Specialiser::Identity identity, const Shape& shape, const Match& match) {
                               add(std::move(identity), specialiser, shape, match);
                             });
}

void Survey::add(Specialiser::Identity identity, const Specialiser& specialiser, const Shape& shape,
                 const Match& match) {
  const auto [entry, is_new] = probes_.try_emplace({match.rule, std::move(identity)});
  if (is_new) entry->second = std::make_unique<Probe>(*this, *match.rule, shape);
  Probe& probe = *entry->second;
  // A `$is` may have more operators to match by now.
  if (!is_new && !probe.looks_further) return;

  Match own = kept(match, workshop_.source.program.graph);
  ShapeExpander expander(
      workshop_.source, shape, own, workshop_.context, [&](const Pattern& pattern, Term subject) {
        return std::make_shared<std::vector<Shape>>(specialiser.shapes_within(pattern, subject));
      });
  probe.guard.clear();
  for (const Condition& condition : probe.compiled.conditions)
    probe.guard.push_back(expander.condition(condition.test));
  std::tie(probe.value, probe.type) = expander.computed(probe.compiled.right);

  Needs needs;
  for (const Formula& condition : probe.guard) needs.add(condition);
  needs.add(probe.value);
  probe.looks_further = needs.looks_further;
  if (is_new && probe.type && is_wanted(probe)) rewriter_.add(probe.shape.query, probe, account_);
}

void Survey::search(bool all) {
  constexpr std::size_t least_nodes = 10'000;  // the search takes steps in proportion
  EGraph& graph = workshop_.source.graph;
  if (all) rewriter_.start_over();
  rewriter_.iterate(graph, std::max(graph.node_count(), least_nodes));
}

std::optional<Value> Survey::value_at(const Probe& probe, Slots slots) {
  const bool explains = workshop_.journal && workshop_.context.observer->explains(*probe.compiled.rule);
  for (std::size_t i = 0; i < probe.guard.size(); ++i) {
    if (calculator_.value(probe.guard[i], slots).value_or(Value()).boolean()) continue;
    if (explains) {
      explain(probe, slots,
              {.cause = Miss::Cause::Guard,
               .detail = to_string(*probe.compiled.conditions[i].form),
               .facts = calculator_.facts_read(probe.guard[i], slots)});
    }
    return std::nullopt;
  }
  std::optional<Value> value = calculator_.computed(probe.value, slots);
  if (explains) {
    explain(probe, slots,
            value ? Miss{.cause = Miss::Cause::Gives,
                         .found = *to_term(workshop_.source.program, *value, probe.type)}
                  : Miss{.cause = Miss::Cause::NoValue, .facts = calculator_.facts_read(probe.value, slots)});
  }
  return value;
}

void Survey::explain(const Probe& probe, Slots slots, Miss miss) {
  miss.progress = Miss::whole_pattern;
  workshop_.journal->add({.rule = probe.compiled.rule, .parts = &probe.shape.parts, .miss = std::move(miss)},
                         probe.shape, slots);
}

}  // namespace rewrite::egraph
