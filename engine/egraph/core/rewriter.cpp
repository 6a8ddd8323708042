#include "egraph/core/rewriter.hpp"

#include "egraph/core/neighbourhood.hpp"
#include "egraph/core/search.hpp"
#include "support/stopwatch.hpp"

namespace rewrite::egraph {
namespace {

// Matches that add nothing never meet the limit on nodes, and there can be any number of them.
constexpr std::size_t search_steps_per_node = 1000;

}  // namespace

class Rewriter::Sink {
 public:
  Sink(Rewriter& rewriter, const EGraph& graph, std::size_t node_limit)
      : rewriter_(rewriter), rules_(rewriter.rules_.data()), graph_(graph), node_limit_(node_limit) {}

  bool holds(RuleId id, std::size_t condition, const ClassId* registers) {
    return rules_[id].action->holds(condition, {registers, rules_[id].batch.sources().data()});
  }

  void matched(RuleId id, const ClassId* registers, Stamp newest) {
    Entry& rule = rules_[id];
    if (newest < rule.since) return;
    rule.batch.push(registers);
    if (rule.batch.size() == rewriter_.batch_size) rewriter_.apply(rule, graph_, node_limit_);
  }

  void stop() {
    rewriter_.is_stopped_ = true;
    rewriter_.propagate_since();
  }

 private:
  Rewriter& rewriter_;
  Entry* rules_;
  const EGraph& graph_;
  std::size_t node_limit_;
};

void Rewriter::add(const Query& query, Action& action, Account& account) {
  Trie::Exit exit = trie_.add(static_cast<RuleId>(rules_.size()), query);
  rules_.push_back({Batch(std::move(exit.registers)), &action, &account, exit.state});
  height_ = std::max(height_, exit.height);
}

bool Rewriter::iterate(EGraph& graph, std::size_t node_limit) {
  if (rules_.empty()) return true;
  build_index(graph);
  is_stopped_ = false;
  for (Account& account : accounts_) account.backoff.begin_iteration();
  propagate_since();

  Sink sink(*this, graph, node_limit);
  const std::size_t steps = std::min<std::size_t>(node_limit, UINT32_MAX) * search_steps_per_node;
  Search(trie_, index_, joins_, since_, sink, static_cast<std::int64_t>(steps)).run();
  for (Entry& rule : rules_) {
    if (graph.node_count() <= node_limit) apply(rule, graph, node_limit);
    rule.batch.clear();
    if (rule.since != never && !rule.action->looks_further) rule.unseen = graph.now();
  }
  return !is_stopped_;
}

bool Rewriter::pardon() {
  bool any = false;
  for (Account& account : accounts_) any = account.backoff.pardon() || any;
  return any;
}

void Rewriter::build_index(const EGraph& graph) {
  Stamp since = never;
  for (const Entry& rule : rules_) since = std::min(since, rule.unseen);
  auto some = neighbourhood(graph, since, height_);
  if (graph.has_subsumed()) {
    if (!some) some.emplace(graph.members().begin(), graph.members().end());
    std::erase_if(*some, [&](const Member& member) { return graph.is_subsumed(member.node); });
  }
  const std::span<const Member> members = some ? *some : graph.members();
  joins_.build(members, trie_.join_keys());
  index_.build(members, graph.id_count(), trie_.joins_on(ClassIndex::Order::First),
               trie_.joins_on(ClassIndex::Order::Second));
}

void Rewriter::apply(Entry& rule, const EGraph& graph, std::size_t node_limit) {
  const auto matches = static_cast<std::int64_t>(rule.batch.size());
  if (matches == 0) return;
  const Stopwatch stopwatch(is_timed);
  const auto firings = static_cast<std::int64_t>(rule.action->apply(rule.batch));
  rule.batch.clear();
  Account& account = *rule.account;
  account.matches += matches;
  account.firings += firings;
  account.seconds += stopwatch.seconds();
  is_stopped_ = is_stopped_ || graph.node_count() > node_limit;
  if (!account.backoff.count(matches, firings) || is_stopped_) propagate_since();
}

void Rewriter::propagate_since() {
  since_.assign(trie_.states().size(), never);
  for (Entry& rule : rules_) {
    rule.since = is_stopped_ || rule.account->backoff.is_out() ? never : rule.unseen;
    since_[rule.exit] = std::min(since_[rule.exit], rule.since);
  }
  for (std::size_t state = since_.size() - 1; state != Trie::root; --state) {
    Stamp& above = since_[trie_.states()[state].parent];
    above = std::min(above, since_[state]);
  }
}

}  // namespace rewrite::egraph
