#include "egraph/core/flat_rewriter.hpp"

#include "egraph/core/neighbourhood.hpp"
#include "egraph/core/search.hpp"
#include "support/stopwatch.hpp"

namespace rewrite::egraph {

RuleId FlatRewriter::add(const FlatRule& rule, std::int64_t allowance) {
  const auto id = static_cast<RuleId>(rules_.size());
  Trie::Exit exit = trie_.add(id, rule);
  rules_.push_back({Batch(rule, std::move(exit.variables)), Backoff(allowance), exit.state});
  height_ = std::max(height_, rule.height(rule.left, rule.left.root));
  return id;
}

void FlatRewriter::prepare(const EGraph& graph, ClassIndex& index, bool in_full) const {
  Stamp since = never;
  for (const Entry& rule : rules_) since = std::min(since, rule.unseen);
  const auto near = in_full ? std::nullopt : neighbourhood(graph, since, height_);
  index.build(near ? *near : graph.members(), graph.id_count(), trie_.joins_on(ClassIndex::Order::First),
              trie_.joins_on(ClassIndex::Order::Second));
}

bool FlatRewriter::iterate(EGraph& graph, const ClassIndex& index, std::size_t node_limit) {
  is_full_ = false;
  for (Entry& rule : rules_) {
    rule.activity = {};
    rule.since = rule.backoff.begin_iteration() && rule.is_enabled ? rule.unseen : never;
  }
  since_.resize(trie_.states().size());
  propagate_since();

  auto sink = [&, rules = rules_.data()](RuleId id, const ClassId* registers, Stamp newest) {
    Entry& rule = rules[id];
    if (newest >= rule.since && rule.batch.push(registers)) apply(rule, graph, node_limit);
  };
  Search(trie_, index, since_, sink).run();

  for (Entry& rule : rules_) {
    if (!is_full_) apply(rule, graph, node_limit);
    if (rule.since != never) rule.unseen = graph.now();
  }
  return !is_full_;
}

bool FlatRewriter::pardon() {
  bool any = false;
  for (Entry& rule : rules_) any = rule.backoff.pardon() || any;
  return any;
}

void FlatRewriter::apply(Entry& rule, EGraph& graph, std::size_t node_limit) {
  const auto matches = static_cast<std::int64_t>(rule.batch.size());
  if (matches == 0) return;
  const Stopwatch stopwatch(is_timed);
  const auto firings =
      static_cast<std::int64_t>(rule.batch.apply(graph, is_logged ? &rule.activity.log : nullptr));
  rule.activity.matches += matches;
  rule.activity.firings += firings;
  rule.activity.seconds += stopwatch.seconds();
  if (graph.node_count() > node_limit) {
    is_full_ = true;
    for (Entry& each : rules_) each.since = never;
    propagate_since();
  } else if (!rule.backoff.count(matches, firings)) {
    rule.since = never;
    propagate_since();
  }
}

void FlatRewriter::propagate_since() {
  std::ranges::fill(since_, never);
  for (const Entry& rule : rules_) since_[rule.exit] = std::min(since_[rule.exit], rule.since);
  for (std::size_t state = since_.size() - 1; state != Trie::root; --state) {
    Stamp& above = since_[trie_.states()[state].parent];
    above = std::min(above, since_[state]);
  }
}

}  // namespace rewrite::egraph
