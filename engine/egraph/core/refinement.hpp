#pragma once

#include <vector>

#include "egraph/core/class_index.hpp"
#include "egraph/core/selection.hpp"

namespace rewrite::egraph {

// Improves a selection for one root at a time, counting shared work exactly once. Finding the best
// such selection is NP-hard, so this is a local search, like area recovery in logic synthesis: keep a
// count of each class's users, try each other node of each class in use, and keep the changes that pay.
class Refinement {
 public:
  Refinement(const ClassIndex& index, Selection& selection)
      : index_(index), selection_(selection), users_(selection.id_count()), demand_(selection.id_count()) {}

  void improve(ClassId root);

 private:
  bool try_node(ClassId id, const Node& node);
  Cost count_use(ClassId id, int change);
  void count_demand(const std::vector<ClassId>& in_use, int change);
  bool rank_below(ClassId id, ClassId user);
  void collect(ClassId id, std::vector<ClassId>& in_use);

  const ClassIndex& index_;
  Selection& selection_;
  LargeVector<std::int32_t> users_;
  LargeVector<std::int32_t> demand_;              // how many nodes of the classes in use could use a class
  std::vector<std::pair<ClassId, int>> changes_;  // to `users_`, during a trial
  std::int64_t steps_left_ = 0;
};

}  // namespace rewrite::egraph
