#pragma once

#include <algorithm>
#include <limits>
#include <span>

#include "egraph/core/egraph.hpp"

namespace rewrite::egraph {

// Note [Loop weights]
// Work inside d loops counts `loop_weight`^d times. A class lies as deep as the deepest variable that it
// depends on, since work that does not depend on a loop is hoisted out of it.
constexpr double loop_weight = 8;
using Depth = std::uint8_t;
constexpr Depth max_depth = 6;

constexpr double weight_at(Depth depth) { return depth == 0 ? 1 : loop_weight * weight_at(depth - 1); }

// What an operator costs, its operands aside.
struct Price {
  static constexpr double forbidden = std::numeric_limits<double>::infinity();

  double cost = 0;
  Depth least_depth = 0;         // of a variable: that of its binder
  Depth most_depth = max_depth;  // of a binder: where it stands

  Depth depth_above(Depth first, Depth second) const {
    return std::min(std::max({least_depth, first, second}), most_depth);
  }
};

// One node for each class, such that following them never leads round in a circle.
class Selection {
 public:
  struct Choice {
    Node node;
    Depth depth = 0;
    double rank = 0;  // above those of the node's operands
  };

  // The cheapest node of each class, given the cheapest of its operands. A class whose `users` are more
  // than one passes each an equal share of its cost; with no `users`, the result is the cheapest tree.
  Selection(const EGraph& graph, std::span<const Price> prices, std::span<const std::uint32_t> users = {});

  bool has(ClassId id) const { return choices_[id].node.op != no_operator || id == no_class; }
  const Choice& operator[](ClassId id) const { return choices_[id]; }
  Choice& operator[](ClassId id) { return choices_[id]; }
  std::size_t id_count() const { return choices_.size(); }

  // The chosen node's operands, with the pairs taken apart.
  template <class Visit>
  void for_each_operand(const Node& node, std::size_t arity, const Visit& visit) const {
    unpack(node, arity, [&](ClassId pair) { return choices_[pair].node; }, visit);
  }

  // Both need the node's operands to have been chosen.
  Depth depth_of(const Node& node) const {
    return prices_[node.op].depth_above(choices_[node.first].depth, choices_[node.second].depth);
  }
  double cost_of(const Node& node) const { return prices_[node.op].cost * weight_at(depth_of(node)); }

 private:
  class Search;

  std::span<const Price> prices_;
  LargeVector<Choice> choices_;
};

}  // namespace rewrite::egraph
