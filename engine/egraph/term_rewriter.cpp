#include "egraph/term_rewriter.hpp"

#include "egraph/traps.hpp"
#include "match/rule_set.hpp"
#include "support/stopwatch.hpp"

namespace rewrite::egraph {
namespace {

// A witness has lost its lets, and with them the order that keeps an update in place.
bool depends_on_order(Term term) {
  return term.contains_binder() && has_any(term.traits() | term.latent(), Traits::Updates);
}

}  // namespace

void TermRewriter::add(const CompiledRule& rule, std::int64_t allowance) {
  const Pattern& root = without_names(rule.left);
  (root.sort == Pattern::Sort::Node ? by_head_[head_of(root.source)] : headless_).push_back(rules_.size());
  rules_.push_back({&rule, Backoff(allowance), observer_ != nullptr && observer_->explains(*rule.rule)});
}

bool TermRewriter::iterate(std::size_t node_limit) {
  if (rules_.empty()) return true;
  node_limit_ = node_limit;
  for (Entry& rule : rules_) rule.backoff.begin_iteration();
  for (const ClassId id : index_.ids()) {
    for (const ClassIndex::Entry& entry : index_.entries(id)) try_all_at(id, entry.node);
  }
  for (Entry& rule : rules_) {
    if (observer_ == nullptr || !observer_->times_rules()) break;
    observer_->tried(*rule.compiled->rule, std::exchange(rule.matches, 0), std::exchange(rule.seconds, 0));
  }
  return graph_.graph.node_count() <= node_limit;
}

bool TermRewriter::pardon() {
  bool any = false;
  for (Entry& rule : rules_) any = rule.backoff.pardon() || any;
  return any;
}

void TermRewriter::try_all_at(ClassId id, const Node& node) {
  const Meaning& meaning = graph_.vocabulary[node.op];
  if (!meaning.term || meaning.is_fixed) return;
  if (const auto named = by_head_.find(head_of(meaning.term)); named != by_head_.end()) {
    for (const std::size_t rule : named->second) try_at(rules_[rule], id, node);
  }
  for (const std::size_t rule : headless_) {
    if (has_head(meaning.term, rules_[rule].compiled->left)) try_at(rules_[rule], id, node);
  }
}

void TermRewriter::try_at(Entry& rule, ClassId id, const Node& node) {
  if (rule.backoff.is_out() || graph_.graph.node_count() > node_limit_) return;
  const Stopwatch stopwatch(observer_ != nullptr && observer_->times_rules());
  bool has_candidate = false;
  skeleton_.for_each(rule.compiled->left, id, node, [&](const Skeleton::Candidate& candidate) {
    has_candidate = true;
    const bool fired = rule.seen.insert(candidate.term).second && fire(rule, id, node, candidate);
    return rule.backoff.count(1, fired ? 1 : 0) && graph_.graph.node_count() <= node_limit_;
  });
  if (rule.is_explained && !has_candidate && graph_.place_of(id).position)
    explain(rule, skeleton_.shallow(id, node));
  rule.seconds += stopwatch.seconds();
}

// Returns whether the e-graph learnt something.
bool TermRewriter::fire(Entry& rule, ClassId id, const Node& node, const Skeleton::Candidate& candidate) {
  const Term before = witnesses_[candidate.term];
  if (!before.is_pure() || has_any(before.latent(), impure_traits) || depends_on_order(before)) return false;
  const std::optional<Firing> firing = applier_.attempt(*rule.compiled, before);
  if (!firing) {
    if (rule.is_explained) explain(rule, before);
    return false;
  }
  ++rule.matches;
  const Rule& source = *rule.compiled->rule;
  const Term after = firing->result;
  const Relation relation = relate(before, after, candidate.holes);
  if (relation == Relation::AddsTrap || !after.is_pure() || has_any(after.latent(), impure_traits)) {
    if (rule.is_explained) {
      observer_->missed(source, before,
                        {.cause = Miss::Cause::Effect, .detail = "the result could add a trap or an effect"});
    }
    return false;
  }
  if (observer_ != nullptr && !observer_->allows(source)) return false;

  const std::size_t version = graph_.graph.version();
  const ClassId result = graph_.add_result(after, graph_.place_of(id));
  if (relation == Relation::Equal) {
    graph_.graph.merge(id, result);
  } else {
    replace(graph_.graph.find(id), before, graph_.graph.find(result), after);
  }
  if (graph_.graph.version() == version) return false;
  if (observer_ != nullptr) observer_->fired(source, before, after);
  if (rule.is_explained) findings_.push_back({&source, before, id, node});
  return true;
}

// See Note [Traps].
void TermRewriter::replace(ClassId id, Term before, ClassId result, Term after) {
  if (id == result || !replacements_.insert({id, result}).second) return;
  if (replacements_.contains({result, id}) && may_trap(before) == may_trap(after)) {
    graph_.graph.merge(id, result);
  } else {
    graph_.graph.add_to(id, {graph_.vocabulary.replacement(), result});
  }
}

void TermRewriter::explain(const Entry& rule, Term term) {
  if (const auto miss = applier_.explain(*rule.compiled, term))
    observer_->missed(*rule.compiled->rule, term, *miss);
}

}  // namespace rewrite::egraph
