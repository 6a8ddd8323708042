#pragma once

#include <vector>

#include "egraph/rules/ledger.hpp"

namespace rewrite::egraph {

// A term over an e-graph's operators. Equal terms are the same number, and 0 is no term.
using Tree = std::uint32_t;

class Trees {
 public:
  Tree add(const Node& node) {
    const auto [entry, is_new] = known_.try_emplace(node, nodes_.size());
    if (is_new) nodes_.push_back(node);
    return entry->second;
  }
  Tree with_operand(Tree tree, std::size_t index, Tree operand) {
    Node node = nodes_[tree];
    (index == 0 ? node.first : index == 1 ? node.second : node.third) = operand;
    return add(node);
  }
  Node operator[](Tree tree) const { return nodes_[tree]; }

 private:
  std::vector<Node> nodes_{Node()};
  Map<Node, Tree> known_;
};

// One rule at one place, and the whole term that it makes.
struct TreeStep {
  const Law* law;  // null if it only renames variables
  bool is_reversed;
  Tree result;
};
using TreeSteps = std::vector<TreeStep>;

// A law, and by slot the terms on which its guard is known to hold. Any term will do where there is none.
struct Lemma {
  const Law* law;
  SmallVector<Tree, 12> given;
};

}  // namespace rewrite::egraph
