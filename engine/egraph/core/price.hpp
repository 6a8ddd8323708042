#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "egraph/core/node.hpp"
#include "support/containers.hpp"

namespace rewrite::egraph {

// In fixed point, so that a saving of 1 still counts beside a cost of 2^63.
__extension__ using Cost = __int128;
constexpr Cost unit_cost = Cost{1} << 24U;
constexpr Cost to_cost(long double amount) {
  return static_cast<Cost>(std::min(amount, 0x1p64L) * unit_cost);
}

// Note [Loop weights]
// Work inside d loops counts 8^d times. A class lies as deep as the deepest variable that it depends on,
// since work that does not depend on a loop is hoisted out of it.
using Depth = std::uint8_t;
constexpr Depth max_depth = 6;
constexpr Cost weighted(Cost cost, Depth depth) { return cost << (3U * std::min(depth, max_depth)); }

// What an operator costs, its operands aside.
struct Price {
  Cost cost = 0;
  Depth least_depth = 0;         // of a variable: that of its binder
  Depth most_depth = UINT8_MAX;  // of an effect: where it stands
  bool binds = false;            // it stands just outside the depth of its first operand
  bool varies = false;           // some of its nodes have a cost of their own

  Depth depth_above(Depth first, Depth second, Depth third) const {
    return binds ? first - 1 : std::min(std::max({least_depth, first, second, third}), most_depth);
  }
};

// The one place that says what a node costs: its operator's price, unless it has been given its own cost.
class Prices {
 public:
  explicit Prices(std::size_t operators) : by_operator_(operators) {}

  void add_operator(Price price) { by_operator_.push_back(price); }
  Price& operator[](Operator op) { return by_operator_[op]; }
  const Price& operator[](Operator op) const { return by_operator_[op]; }

  // For a node of a rebuilt e-graph. It holds until the operands' classes merge.
  void set(const Node& node, Cost cost) {
    by_operator_[node.op].varies = true;
    by_node_[node] = {cost};
  }
  void forget_nodes() { by_node_.clear(); }

  Cost of(const Node& node) const {
    const Price& price = by_operator_[node.op];
    if (!price.varies) return price.cost;
    const auto own = by_node_.find(node);
    return own != by_node_.end() ? own->second.cost : price.cost;
  }

 private:
  std::vector<Price> by_operator_;
  Map<Node, Price> by_node_;
};

}  // namespace rewrite::egraph
