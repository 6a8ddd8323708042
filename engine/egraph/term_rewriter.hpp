#pragma once

#include <vector>

#include "egraph/core/backoff.hpp"
#include "egraph/skeleton.hpp"
#include "match/applier.hpp"

namespace rewrite::egraph {

// A firing of a rule that is being explained, kept to see whether extraction makes use of it.
struct Finding {
  const Rule* rule;
  Term before;
  ClassId id;
  Node node;  // the root of `before`
};

// Applies the rules that are not flat: it makes a term of each likely match, hands that to the Applier,
// and adds the result. A rule sees each term once, however many iterations there are.
class TermRewriter {
 public:
  TermRewriter(TermGraph& graph, const ClassIndex& index, Witnesses& witnesses, Applier& applier,
               Observer* observer)
      : graph_(graph),
        index_(index),
        witnesses_(witnesses),
        skeleton_(graph.vocabulary, index, witnesses),
        applier_(applier),
        observer_(observer) {}

  void add(const CompiledRule& rule, std::int64_t allowance);
  bool is_empty() const { return rules_.empty(); }

  // As FlatRewriter's. The witnesses must be those of the index.
  bool iterate(std::size_t node_limit);
  bool pardon();

  const std::vector<Finding>& findings() const { return findings_; }

 private:
  struct Entry {
    const CompiledRule* compiled;
    Backoff backoff;
    bool is_explained = false;
    Set<Witnesses::Id> seen;
    std::int64_t matches = 0;
    double seconds = 0;
  };

  void try_all_at(ClassId id, const Node& node);
  void try_at(Entry& rule, ClassId id, const Node& node);
  bool fire(Entry& rule, ClassId id, const Node& node, const Skeleton::Candidate& candidate);
  void replace(ClassId id, Term before, ClassId result, Term after);
  void explain(const Entry& rule, Term term);

  TermGraph& graph_;
  const ClassIndex& index_;
  Witnesses& witnesses_;
  Skeleton skeleton_;
  Applier& applier_;
  Observer* observer_;

  std::vector<Entry> rules_;
  // Indices in `rules_`.
  Map<std::uint64_t, std::vector<std::size_t>> by_head_;
  std::vector<std::size_t> headless_;
  Set<std::pair<ClassId, ClassId>> replacements_;
  std::vector<Finding> findings_;
  std::size_t node_limit_ = 0;
};

}  // namespace rewrite::egraph
