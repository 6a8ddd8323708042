#pragma once

#include <span>

#include "egraph/core/egraph.hpp"
#include "egraph/core/price.hpp"

namespace rewrite::egraph {

// One node for each class, such that following them never leads round in a circle.
class Selection {
 public:
  struct Choice {
    Node node;
    Depth depth = 0;
    float share = 0;  // roughly, of its cost
    double rank = 0;  // above those of the node's operands
  };

  // The cheapest member of each class, given the cheapest of its operands. A class whose `users` are more
  // than one passes each an equal share of its cost; with no `users`, the result is the cheapest tree.
  Selection(std::span<const Member> members, std::size_t id_count, const Prices& prices,
            std::span<const std::uint32_t> users = {});

  bool has(ClassId id) const { return choices_[id].node.op != no_operator || id == no_class; }
  const Choice& operator[](ClassId id) const { return choices_[id]; }
  Choice& operator[](ClassId id) { return choices_[id]; }
  std::size_t id_count() const { return choices_.size(); }

  // Both need the node's operands to have been chosen.
  Depth depth_of(const Node& node) const {
    return prices_[node.op].depth_above(choices_[node.first].depth, choices_[node.second].depth,
                                        choices_[node.third].depth);
  }
  Cost cost_of(const Node& node) const { return weighted(prices_.of(node), depth_of(node)); }

 private:
  class Search;

  const Prices& prices_;
  LargeVector<Choice> choices_;
};

}  // namespace rewrite::egraph
