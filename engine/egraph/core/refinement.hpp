#pragma once

#include <vector>

#include "egraph/core/class_index.hpp"
#include "egraph/core/selection.hpp"
#include "support/containers.hpp"

namespace rewrite::egraph {

// Improves a selection for one root at a time, counting shared work exactly once. Finding the best
// such selection is NP-hard, so this is a local search, like area recovery in logic synthesis: keep a
// count of each class's users, try each other node of each class in use, and keep the changes that pay.
class Refinement {
 public:
  // Of each class it tries only the `breadth` nodes that are cheapest as trees.
  Refinement(const ClassIndex& index, Selection& selection, std::size_t breadth)
      : index_(index),
        selection_(selection),
        breadth_(breadth),
        users_(selection.id_count()),
        demand_(selection.id_count()) {}

  void improve(ClassId root);

 private:
  std::span<const ClassIndex::Entry> candidates(ClassId id);
  bool try_node(ClassId id, const Node& node);
  Cost count_use(ClassId id, int change);
  void count_demand(const std::vector<ClassId>& in_use, int change);
  bool rank_below(ClassId id, ClassId user);
  void collect(ClassId id, std::vector<ClassId>& in_use);

  const ClassIndex& index_;
  Selection& selection_;
  std::size_t breadth_;
  Map<ClassId, std::vector<ClassIndex::Entry>> shortlists_;  // of the classes that have more nodes
  LargeVector<std::int32_t> users_;
  LargeVector<std::int32_t> demand_;              // how many nodes of the classes in use could use a class
  std::vector<std::pair<ClassId, int>> changes_;  // to `users_`, during a trial
  std::int64_t steps_left_ = 0;
};

}  // namespace rewrite::egraph
