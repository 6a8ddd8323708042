#include "inspect/diagram.hpp"

#include <fmt/format.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graphviz.hpp>
#include <sstream>

namespace rewrite {
namespace {

using Digraph =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS, boost::no_property, std::size_t>;

// In a label, Graphviz gives backslashes and HTML entities a meaning. It cannot read a string of over 16 KB,
// nor lay out a node as wide as that.
std::string dot_string(std::string_view text) {
  constexpr std::size_t longest = 400;
  std::string result = "\"";
  for (const char byte : text) {
    const bool starts_character = (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
    if (starts_character && result.size() > longest) return result + "...\"";
    if (byte == '"' || byte == '\\') result += '\\';
    result += byte == '&' ? std::string_view("&amp;") : std::string_view(&byte, 1);
  }
  return result + '"';
}

std::string_view attributes_of(Diagram::Shape shape) {
  switch (shape) {
    case Diagram::Shape::Operation: return "";
    case Diagram::Shape::Control: return ", fillcolor=lightgoldenrod1";
    case Diagram::Shape::Variable: return ", shape=ellipse, fillcolor=lightblue1";
    case Diagram::Shape::Constant: return ", shape=plaintext, style=\"\", width=0";
  }
  return "";
}

void write_cluster(std::ostream& out, const Diagram& diagram, const Diagram::Cluster& cluster) {
  out << "label=" << dot_string(cluster.label) << ";\n";
  for (const std::size_t node : cluster.nodes) out << node << ";\n";
  for (const std::size_t inner : cluster.clusters) {
    out << "subgraph cluster_" << inner << " {\n";
    write_cluster(out, diagram, diagram.clusters[inner]);
    out << "}\n";
  }
}

}  // namespace

std::size_t Diagram::add_node(std::size_t cluster, std::string label, Shape shape) {
  clusters[cluster].nodes.push_back(nodes.size());
  nodes.push_back({std::move(label), shape});
  return nodes.size() - 1;
}

std::size_t Diagram::add_cluster(std::size_t parent, std::string label) {
  clusters[parent].clusters.push_back(clusters.size());
  clusters.push_back({std::move(label)});
  return clusters.size() - 1;
}

// The clusters are written by hand, since adding an edge to a boost::subgraph takes time in their number.
std::string to_dot(const Diagram& diagram) {
  Digraph graph(diagram.nodes.size());
  for (std::size_t i = 0; i < diagram.edges.size(); ++i) {
    boost::add_edge(diagram.edges[i].from, diagram.edges[i].to, i, graph);
  }
  const auto write_node = [&](std::ostream& out, std::size_t index) {
    const Diagram::Node& node = diagram.nodes[index];
    out << " [label=" << dot_string(node.label) << attributes_of(node.shape) << "]";
  };
  const auto write_edge = [&](std::ostream& out, Digraph::edge_descriptor descriptor) {
    const Diagram::Edge& edge = diagram.edges[graph[descriptor]];
    out << "[label=" << dot_string(edge.label) << (edge.is_ordering ? ", style=dashed" : "");
    if (edge.from_cluster) out << ", ltail=cluster_" << *edge.from_cluster;
    out << "]";
  };
  const auto write_graph = [&](std::ostream& out) {
    out << "graph [compound=true, labelloc=t, style=rounded, color=gray50, fontname=sans];\n"
           "node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=sans, height=0.3];\n"
           "edge [fontname=sans, fontsize=10, arrowsize=0.6];\n";
    write_cluster(out, diagram, diagram.clusters[0]);
  };
  std::ostringstream out;
  boost::write_graphviz(out, graph, write_node, write_edge, write_graph);
  return std::move(out).str();
}

}  // namespace rewrite
