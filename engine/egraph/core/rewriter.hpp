#pragma once

#include <deque>
#include <vector>

#include "egraph/core/backoff.hpp"
#include "egraph/core/batch.hpp"

namespace rewrite::egraph {

// What a rule does besides matching its Query.
class Action {
 public:
  virtual ~Action() = default;
  virtual bool holds(std::size_t condition, Slots slots) = 0;
  // Adds the right sides, and returns how many were news to the e-graph.
  virtual std::size_t apply(Batch& batch) = 0;

  // Its conditions look beyond the nodes that it matches, so an old match may have come to pass them.
  bool looks_further = false;
};

// Applies rules to an e-graph, an iteration at a time. Rules may be added between iterations.
class Rewriter {
 public:
  // One rule may have several queries, one for each type. They share their allowance and their figures.
  struct Account {
    Backoff backoff{Backoff::unlimited};
    std::int64_t matches = 0;
    std::int64_t firings = 0;  // the matches that were news
    double seconds = 0;        // spent on right sides, if timed
  };

  Account& open_account(std::int64_t allowance) {
    return accounts_.emplace_back(Account{Backoff(allowance)});
  }
  void add(const Query& query, Action& action, Account& account);

  // Applies each new match in a rebuilt e-graph, as it stood at the start. Stops early, and returns false,
  // once the e-graph has more than `node_limit` nodes or the search has taken its steps for that many.
  bool iterate(EGraph& graph, std::size_t node_limit);
  // Of the iteration that is under way. Unless an action looks further, it may leave out what no new match
  // can reach.
  const ClassIndex& index() const { return index_; }

  // Has the next iteration apply the old matches too.
  void start_over() {
    for (Entry& rule : rules_) rule.unseen = 0;
  }
  // Lets the rules that sit out back in, and returns whether there were any.
  bool pardon();

  bool is_timed = false;
  std::size_t batch_size = Batch::capacity;

 private:
  class Sink;

  struct Entry {
    Batch batch;
    Action* action;
    Account* account;
    Trie::StateId exit;
    Stamp unseen = 0;  // it has had all the matches that are older than this
    Stamp since = 0;   // the same, or `never` while it sits out
  };

  void build_index(const EGraph& graph);
  void apply(Entry& rule, const EGraph& graph, std::size_t node_limit);
  void propagate_since();

  Trie trie_;
  ClassIndex index_;
  JoinIndex joins_;
  std::vector<Entry> rules_;
  std::deque<Account> accounts_;
  std::vector<Stamp> since_;  // by state; see Note [Semi-naive matching]
  int height_ = 0;            // of the tallest left side
  bool is_stopped_ = false;
};

}  // namespace rewrite::egraph
