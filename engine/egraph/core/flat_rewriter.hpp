#pragma once

#include <vector>

#include "egraph/core/backoff.hpp"
#include "egraph/core/batch.hpp"

namespace rewrite::egraph {

// Applies flat rules to an e-graph, an iteration at a time. Rules may be added between iterations.
class FlatRewriter {
 public:
  // What a rule did in the last iteration.
  struct Activity {
    std::int64_t matches = 0;
    std::int64_t firings = 0;  // the matches that were news
    double seconds = 0;        // spent on its right side, if timed
    std::vector<ClassId> log;  // of the firings, if logged; see Batch::apply()
  };

  // Rules are numbered from 0.
  RuleId add(const FlatRule& rule, std::int64_t allowance = Backoff::unlimited);
  void enable(RuleId id, bool is_enabled) { rules_[id].is_enabled = is_enabled; }

  // Indexes a rebuilt e-graph in the orders that the rules need. Unless `in_full`, the index may leave out
  // what no new match can reach.
  void prepare(const EGraph& graph, ClassIndex& index, bool in_full = false) const;
  // Adds the right side of each new match in the index. Stops early, and returns false, once the e-graph
  // has more than `node_limit` nodes.
  bool iterate(EGraph& graph, const ClassIndex& index, std::size_t node_limit);

  const Activity& activity(RuleId id) const { return rules_[id].activity; }
  // Lets the rules that sit out back in, and returns whether there were any.
  bool pardon();

  bool is_timed = false;
  bool is_logged = false;

 private:
  struct Entry {
    Batch batch;
    Backoff backoff;
    Trie::StateId exit;
    Stamp unseen = 0;  // it has had all the matches that are older than this
    Stamp since = 0;   // the same, or `never` while it sits out
    bool is_enabled = true;
    Activity activity;
  };

  void apply(Entry& rule, EGraph& graph, std::size_t node_limit);
  void propagate_since();

  Trie trie_;
  std::vector<Entry> rules_;
  std::vector<Stamp> since_;  // by state; see Note [Semi-naive matching]
  int height_ = 0;            // of the tallest left side
  bool is_full_ = false;
};

}  // namespace rewrite::egraph
