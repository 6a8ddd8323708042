#include <fmt/format.h>

#include "inspect/diagram.hpp"
#include "support/containers.hpp"

namespace rewrite {
namespace {

std::string title(const SaturationReport& report, std::optional<std::size_t> drawn) {
  std::string text = fmt::format("e-graph: {} nodes in {} classes after {} iterations; ", report.nodes,
                                 report.classes, report.iterations);
  text += report.stop == Stop::Saturated ? "saturated"
                                         : fmt::format("cut short by the limit on {}", spelling(report.stop));
  return drawn
             ? fmt::format("{}; the drawing is cut short at {} nodes, which --max-drawn raises", text, *drawn)
             : text;
}

}  // namespace

// Classes are drawn breadth first from the roots, so a drawing that is cut short shows the top.
Diagram egraph_diagram(const EGraphSnapshot& snapshot, const SaturationReport& report,
                       std::size_t most_nodes) {
  Diagram diagram;
  std::vector<std::size_t> order;
  Map<std::size_t, std::size_t> clusters;
  const auto cluster_of = [&](std::size_t id) {
    if (!clusters.contains(id)) {
      clusters[id] = diagram.add_cluster(0, snapshot.classes[id].type);
      order.push_back(id);
    }
    return clusters[id];
  };
  for (const std::size_t root : snapshot.roots) cluster_of(root);

  bool is_cut = false;
  for (std::size_t next = 0; next < order.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
    const std::size_t cluster = clusters[order[next]];
    for (const EGraphSnapshot::Node& node : snapshot.classes[order[next]].nodes) {
      if (diagram.nodes.size() >= most_nodes) {
        diagram.add_node(cluster, "...", Diagram::Shape::Constant);
        is_cut = true;
        break;
      }
      const std::size_t user = diagram.add_node(cluster, node.label, Diagram::Shape::Operation);
      for (std::size_t i = 0; i < node.operands.size(); ++i) {
        diagram.edges.push_back({.to = user,
                                 .label = node.operands.size() > 1 ? std::to_string(i + 1) : "",
                                 .from_cluster = cluster_of(node.operands[i])});
      }
    }
  }
  // Graphviz wants a node at each end, and cannot clip an edge to the cluster that holds both.
  for (Diagram::Edge& edge : diagram.edges) {
    const std::vector<std::size_t>& members = diagram.clusters[*edge.from_cluster].nodes;
    edge.from = members.front();
    if (members.front() <= edge.to && edge.to <= members.back()) edge.from_cluster.reset();
  }
  diagram.clusters[0].label = title(report, is_cut ? std::optional(most_nodes) : std::nullopt);
  return diagram;
}

}  // namespace rewrite
