#include "egraph/runner.hpp"

#include <algorithm>

#include "egraph/rules/inference.hpp"
#include "egraph/rules/pricing.hpp"

namespace rewrite::egraph {
namespace {

constexpr std::int64_t least_allowance = 1000;
constexpr std::int64_t least_specialisations = 100'000;

// A rule may always fire once for each node of the input, however large that is.
std::int64_t allowance_for(const EGraph& graph, const SaturationOptions& options) {
  if (!options.backoff) return Backoff::unlimited;
  return std::max(least_allowance, static_cast<std::int64_t>(graph.node_count()));
}

}  // namespace

Runner::Runner(TermGraph& graph, const RuleSet& rules, const SaturationOptions& options,
               const RewriteContext& context, Ledger* ledger)
    : graph_(graph),
      rules_(rules),
      options_(options),
      observer_(context.observer),
      allowance_(allowance_for(graph.graph, options)),
      workshop_(graph, context, rewriter_.index(), ledger),
      catalogue_(graph.vocabulary) {
  workshop_.ignores_traps = options.ignores_traps;
  rewriter_.is_timed = observer_ != nullptr && observer_->times_rules();
  if (workshop_.journal) rewriter_.batch_size = 1;  // the observer has a say in each firing
  if (rules.has(Rule::Purpose::Infer)) workshop_.inference = std::make_unique<Inference>(workshop_);
  if (rules.has(Rule::Purpose::Cost)) workshop_.pricing = std::make_unique<Pricing>(workshop_);
  for (const CompiledRule* rule : rules.untriggered()) activate(*rule);
}

SaturationReport Runner::run(const std::function<bool()>& is_done) {
  const SaturationReport report = grow(is_done);
  finish();
  return report;
}

SaturationReport Runner::grow(const std::function<bool()>& is_done) {
  SaturationReport report;
  const auto measure = [&] {
    rebuild();
    report.nodes = static_cast<std::int64_t>(graph_.node_count());
    report.classes = static_cast<std::int64_t>(graph_.class_count());
  };

  measure();
  report.stop = report.nodes > options_.nodes ? Stop::Nodes : Stop::Iterations;
  while (report.stop == Stop::Iterations && report.iterations < options_.iterations && !contradiction() &&
         !is_done()) {
    const std::size_t version = graph_.graph.version();
    const bool is_whole = iterate();
    measure();
    ++report.iterations;
    if (options_.progress) options_.progress(report);
    if (!is_whole) {
      report.stop = Stop::Nodes;
    } else if (graph_.graph.version() == version && !rewriter_.pardon()) {
      report.stop = Stop::Saturated;
    }
  }
  return report;
}

void Runner::finish() {
  for (const CompiledRule& rule : rules_.compiled()) {
    if (workshop_.journal && !rule.rule->on_definition && observer_->explains(*rule.rule))
      workshop_.journal->explain_shapes(rule, workshop_.tables);
  }
  if (workshop_.pricing) {
    specialise();
    workshop_.pricing->update();
  }
  workshop_.replacements.add_nodes(graph_);
}

std::optional<Tables::Contradiction> Runner::contradiction() const {
  return std::ranges::any_of(fired_, &Rule::fast_math) ? std::nullopt : workshop_.tables.contradiction();
}

// Returns whether it got through every match within the limit.
bool Runner::iterate() {
  const bool has_every_shape = specialise();
  const bool has_every_match = rewriter_.iterate(graph_.graph, static_cast<std::size_t>(options_.nodes));
  if (workshop_.has_dropped_variable && graph_.highest_level() > 1) {
    workshop_.substitution.lower_levels(
        [&](Specimens::Id before, Specimens::Id after) { workshop_.ledger->record_renaming(before, after); });
  }
  report_firings();
  return has_every_shape && has_every_match;
}

void Runner::rebuild() {
  do {
    graph_.graph.rebuild();
    workshop_.tables.update();
  } while (workshop_.replacements.settle(graph_.graph, workshop_.tables));
  workshop_.witnesses.forget();
  if (workshop_.inference) {
    specialise();
    workshop_.inference->update();
  }
  workshop_.company.forget();
  if (workshop_.ledger != nullptr) workshop_.ledger->specimens.forget();
  if (std::ranges::any_of(fired_, [](const Rule* rule) {
        return rule->left.type().kind() <= TypeKind::String || rule->left.type().is_generic();
      }))
    workshop_.tables.look_for_contradictions();
  if (workshop_.journal) workshop_.journal->flush();
}

void Runner::activate(const CompiledRule& compiled) {
  if (activated_.insert(&compiled).second)
    active_.push_back({&compiled, &rewriter_.open_account(allowance_)});
}

bool Runner::specialise() {
  catalogue_.update([&](const Meaning& meaning, Slice<Catalogue::Key> keys) {
    for (const CompiledRule* rule :
         meaning.term ? rules_.triggered_by(meaning.term) : Slice<const CompiledRule*>())
      activate(*rule);
    for (const Catalogue::Key key : keys) {
      const auto rules = waiting_.find(key);
      for (Active* rule : rules != waiting_.end() ? Slice<Active*>(rules->second) : Slice<Active*>())
        rule->is_stale = true;
    }
  });

  Specialiser::Effort effort{std::max(options_.nodes, least_specialisations)};
  Specialiser specialiser(graph_, catalogue_, effort);
  for (Active& rule : active_) {
    if (!std::exchange(rule.is_stale, false)) continue;
    effort.keys = rule.keys;
    specialise(rule, specialiser);
    for (const Catalogue::Key key : std::span(effort.keys).subspan(rule.keys.size()))
      waiting_[key].push_back(&rule);
    rule.keys = effort.keys;
  }
  workshop_.lacks_shapes = workshop_.lacks_shapes || effort.attempts_left < 0;
  return !workshop_.lacks_shapes;
}

void Runner::specialise(Active& rule, Specialiser& specialiser) {
  if (const Rule::Purpose purpose = rule.compiled->rule->purpose; purpose != Rule::Purpose::Rewrite) {
    Survey& survey =
        purpose == Rule::Purpose::Infer ? static_cast<Survey&>(*workshop_.inference) : *workshop_.pricing;
    return survey.add_shapes(*rule.compiled, specialiser);
  }
  specialiser.for_each_shape(*rule.compiled,
                             [&](Specialiser::Identity identity, const Shape& shape, const Match& match) {
                               const auto [entry, is_new] = rule.shapes.try_emplace(std::move(identity));
                               std::unique_ptr<ClassRule>& known = entry->second;
                               if (known) known->revisit(specialiser, match);
                               if (!is_new) return;
                               known = std::make_unique<ClassRule>(workshop_, specialiser, shape, match);
                               if (known->can_fire()) {
                                 rewriter_.add(known->query(), *known, *rule.account);
                               } else {
                                 known.reset();
                               }
                             });
}

void Runner::report_firings() {
  for (const Active& each : active_) {
    const Rule& rule = *each.compiled->rule;
    Rewriter::Account& account = *each.account;
    if (account.firings != 0 && has_fired_.insert(&rule).second) fired_.push_back(&rule);
    if (rewriter_.is_timed && account.matches != 0) observer_->tried(rule, account.matches, account.seconds);
    if (observer_ != nullptr && !workshop_.journal && account.firings != 0)
      observer_->fired_often(rule, account.firings);
    account = {account.backoff};
  }
}

}  // namespace rewrite::egraph
