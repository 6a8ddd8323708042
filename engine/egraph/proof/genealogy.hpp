#pragma once

#include <deque>

#include "egraph/rules/ledger.hpp"

namespace rewrite::egraph {

// Answers questions about a finished History. See Note [History].
class Genealogy {
 public:
  using Vertex = History::Vertex;

  // A firing, on the way from one vertex to another of its class.
  struct Move {
    Ledger::FiringId firing;
    History::Time time;  // of its link
    Vertex left;         // at the root of each side
    Vertex right;
    bool is_reversed = false;

    Vertex end() const { return is_reversed ? left : right; }
    Move flipped() const { return {firing, time, left, right, !is_reversed}; }
  };
  using Moves = std::deque<Move>;

  explicit Genealogy(const Ledger& ledger);

  Vertex founder(ClassId id) const { return history_.founders[id]; }
  const Node& node(Vertex vertex) const { return history_.vertices[vertex].node; }
  // The vertex that stood for this node in the class of `owner`, before the link of that time.
  Vertex locate(const Node& wanted, Vertex owner, History::Time time);
  // The same for a node of a firing's law.
  Vertex locate(const Ledger::Firing& firing, Slot slot, Vertex owner, History::Time time);
  // Its node, over classes.
  Node root_of(Specimens::Id id) const;
  // Adds the firings between two vertices of a class. Between one and the next the operator stays the same.
  void add_path(Vertex from, Vertex to, Moves& moves);

 private:
  // One more than the time of the link that made them equal, or 0 if they are the same.
  History::Time meeting(Vertex one, Vertex other) const;
  Vertex root_before(Vertex vertex, History::Time time) const;
  Node final_form(const Node& node) const;
  Slice<Vertex> twins(const Node& wanted, Vertex owner);
  Move move_of(History::Time time);
  Move move_of(Ledger::FiringId id, Vertex result, History::Time time);
  Move replacement_of(History::Time time);

  const Ledger& ledger_;
  const History& history_;
  LargeVector<Vertex> roots_;                // by vertex: of its final class
  LargeVector<Vertex> next_;                 // by vertex: the next of that class
  Map<Node, SmallVector<Vertex, 2>> twins_;  // by final_form(), oldest first
  Set<Vertex> indexed_;
  Map<std::pair<Node, Vertex>, Vertex> located_;
  Map<History::Time, Move> moves_;
};

}  // namespace rewrite::egraph
