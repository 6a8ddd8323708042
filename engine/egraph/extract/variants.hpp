#pragma once

#include <memory>
#include <queue>
#include <vector>

#include "egraph/core/exact_selection.hpp"

namespace rewrite::egraph {

// The other terms of classes, beside those that are selected. A variant has an id past those of the classes,
// and a node whose operands are classes or variants. They are made on demand, in order of their cost as trees
// (Huang and Chiang, "Better k-best parsing").
class Variants {
 public:
  Variants(const ClassIndex& index, const Selection& selection) : index_(index), selection_(selection) {}

  // At least `count` terms of the class if it has them, the cheapest first with shared work counted once.
  // Sharing may change the order of the trees, so it looks at some more than that.
  std::vector<ClassId> cheapest(ClassId id, std::size_t count);
  // To be called when the selection has changed.
  void forget();

  std::size_t id_count() const { return selection_.id_count() + variants_.size(); }
  bool is_variant(ClassId id) const { return id >= selection_.id_count(); }
  // These also take a class, which stands for its selected term.
  ClassId class_of(ClassId id) const { return is_variant(id) ? variant(id).owner : id; }
  const Node& node_of(ClassId id) const { return is_variant(id) ? variant(id).node : selection_[id].node; }
  Node member_for(const Node& node) const {
    return node.mapped([&](ClassId operand) { return class_of(operand); });
  }

 private:
  struct Variant {
    ClassId owner;
    Node node;
  };
  // A member, over the terms of its operands that have these ranks.
  struct Candidate {
    Total cost;
    std::array<std::uint32_t, 3> ranks;
    Node member;

    friend auto operator<=>(const Candidate&, const Candidate&) = default;
  };
  struct Ranking {
    std::vector<std::pair<ClassId, Candidate>> found;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
    std::size_t followed = 0;  // how many of `found` have had their successors made candidates
  };

  const Variant& variant(ClassId id) const { return variants_[id - selection_.id_count()]; }
  Ranking& ranking_of(ClassId id);
  bool has_rank(ClassId id, std::size_t rank);
  Candidate candidate(const Node& member, std::array<std::uint32_t, 3> ranks);
  Total shared_cost(ClassId id, Set<ClassId>& seen) const;

  const ClassIndex& index_;
  const Selection& selection_;
  std::vector<Variant> variants_;
  Map<ClassId, std::unique_ptr<Ranking>> rankings_;
};

}  // namespace rewrite::egraph
