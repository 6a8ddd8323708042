#pragma once

#include <algorithm>
#include <vector>

#include "egraph/core/node.hpp"

namespace rewrite::egraph {

// A first-order rule, as nodes whose operands are slots instead of classes. Slot 0 is `no_class`, the
// variables follow, and then each node of a side has the next slot:
//   (f x (g y)) -> (g x)     variables = 2     left = g(2, 0), f(1, 3)     right = g(1, 0)
struct FlatRule {
  using Slot = std::uint32_t;

  struct Side {
    std::vector<Node> nodes;  // operands first
    Slot root = 0;            // the last node, or a variable if there are none
  };

  Slot variables = 0;
  Side left;  // a tree with at least one node, and every variable
  Side right;

  bool is_node(Slot slot) const { return slot > variables; }
  Slot slot_of_node(std::size_t index) const { return variables + 1 + static_cast<Slot>(index); }
  const Node& node_at(const Side& side, Slot slot) const { return side.nodes[slot - variables - 1]; }
  int height(const Side& side, Slot slot) const {
    if (!is_node(slot)) return 0;
    return 1 + std::max(height(side, node_at(side, slot).first), height(side, node_at(side, slot).second));
  }

  // Adds a node to a side as its root, and returns its slot.
  Slot add(Side& side, Operator op, Slice<Slot> operands) const {
    const auto append = [&](const Node& node) {
      side.nodes.push_back(node);
      return slot_of_node(side.nodes.size() - 1);
    };
    return side.root = append(pack(op, operands, append));
  }
};

}  // namespace rewrite::egraph
