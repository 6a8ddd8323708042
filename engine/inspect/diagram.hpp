#pragma once

#include <optional>
#include <string>
#include <vector>

#include "egraph/report.hpp"
#include "egraph/snapshot.hpp"
#include "ir/function.hpp"

namespace rewrite {

// A directed graph with nested clusters, ready to be drawn. Labels are plain text.
struct Diagram {
  enum class Shape : std::uint8_t { Operation, Control, Variable, Constant };

  struct Node {
    std::string label;
    Shape shape = Shape::Operation;
  };
  struct Edge {
    std::size_t from = 0;
    std::size_t to = 0;
    std::string label;
    bool is_ordering = false;  // no value flows along it
    std::optional<std::size_t> from_cluster;
  };
  struct Cluster {
    std::string label;
    std::vector<std::size_t> nodes;
    std::vector<std::size_t> clusters;
  };

  // These give the index of what they add.
  std::size_t add_node(std::size_t cluster, std::string label, Shape shape);
  std::size_t add_cluster(std::size_t parent, std::string label);

  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<Cluster> clusters{1};  // the first is the whole diagram
};

// The data flow of each function, with its regions as clusters.
Diagram flow_diagram(const std::vector<const Function*>& functions);

// Each class as a cluster of its nodes. The title says if the saturation, or the drawing, was cut short.
Diagram egraph_diagram(const EGraphSnapshot& snapshot, const SaturationReport& report,
                       std::size_t most_nodes);

std::string to_dot(const Diagram& diagram);

}  // namespace rewrite
