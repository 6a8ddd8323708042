#pragma once

#include <limits>
#include <vector>

#include "egraph/core/node.hpp"
#include "support/large_vector.hpp"

namespace rewrite::egraph {

// Note [History]
// An e-graph forgets why its classes are equal, and rewrites its nodes as it goes. For proofs it keeps each
// node as it was first added, a vertex, and each merge as a link from the root of one tree of vertices to
// that of another. Paths are never compressed, so the latest link between two vertices is the merge that made
// them equal (Nieuwenhuis and Oliveras, "Proof-producing congruence closure"). Recording only appends. Which
// two nodes a merge was about is worked out afterwards, for the few merges that a proof needs.
class History {
 public:
  using Vertex = std::uint32_t;
  using Time = std::uint32_t;  // how many links there were
  static constexpr Time never = std::numeric_limits<Time>::max();

  struct Entry {
    Node node;
    Time linked = never;
  };

  struct Link {
    enum class Cause : std::uint8_t { Unknown, Congruence, Firing };

    Vertex parent;
    Vertex one;  // in each of the two classes
    Vertex other;
    Cause cause = Cause::Unknown;
    std::uint32_t detail = 0;  // an index in `congruent`, or what blame() was given
  };

  // The node has been given a class of its own.
  void found(const Node& node) {
    founders.push_back(static_cast<Vertex>(vertices.size()));
    vertices.push_back({node});
  }
  // The node has been put in a class.
  void join(const Node& node, ClassId owner, ClassId leader) {
    links.push_back({founders[leader], founders[owner], static_cast<Vertex>(vertices.size())});
    vertices.push_back({node, now() - 1});
  }
  void merge(ClassId one, ClassId other, ClassId absorbed, ClassId leader) {
    vertices[founders[absorbed]].linked = now();
    links.push_back({founders[leader], founders[one], founders[other]});
  }

  // The latest merge was of two classes that both held this node.
  void blame_congruence(const Node& node) {
    links.back().cause = Link::Cause::Congruence;
    links.back().detail = static_cast<std::uint32_t>(congruent.size());
    congruent.push_back(node);
  }
  void blame(Time time, std::uint32_t firing) {
    links[time].cause = Link::Cause::Firing;
    links[time].detail = firing;
  }

  Time now() const { return static_cast<Time>(links.size()); }

  LargeVector<Entry> vertices{Entry()};  // a parent comes before its children
  LargeVector<Vertex> founders{0};       // by class
  LargeVector<Link> links;
  LargeVector<Node> congruent;
};

}  // namespace rewrite::egraph
