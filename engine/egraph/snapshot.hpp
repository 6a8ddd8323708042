#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace rewrite {

// An e-graph as plain data, to draw or to write out.
struct EGraphSnapshot {
  struct Node {
    std::string label;
    std::vector<std::size_t> operands;  // indices of classes
    double cost = 0;
    bool is_subsumed = false;
  };
  struct Class {
    std::string type;
    std::vector<Node> nodes;
  };

  std::vector<Class> classes;
  std::vector<std::size_t> roots;  // the class of each definition's body
};

}  // namespace rewrite
