#pragma once

#include <vector>

#include "egraph/rules/shape.hpp"

namespace rewrite::egraph {

// Note [Traps]
// A rule may remove a trap, but merging classes works both ways: once `(mul (index i v) 0)` is in the class
// of 0, any 0 may become it. So the members of a class all trap alike. A result that may trap less than
// what it came from keeps a class of its own, and the pair is noted beside the graph as a replacement.
// Extraction can follow that, and patterns cannot.
enum class Relation : std::uint8_t {
  Equal,
  Replaces,
  Refused,  // an operand that may trap would no longer be guarded, or one that must run would be skipped
};

// How the two sides of a rule differ in when they evaluate their parts. That is worked out once; the tables
// then say, at each match, whether those parts can trap.
class Hazards {
 public:
  Hazards() = default;
  // The parts are those of the shape, and then the right side's own.
  Hazards(const Vocabulary& vocabulary, const Shape& shape, Slice<Part> parts, Slot result);

  bool matter(const Vocabulary& vocabulary) const {
    return right_traps_ || (!changed_.empty() && vocabulary.has(Traits::MayTrap));
  }
  Relation relate(Slots slots, Tables& tables) const;

 private:
  std::vector<Slot> changed_;    // evaluated under other conditions, or not at all
  std::vector<Slot> unguarded_;  // of those, evaluated where the left side did not
  std::vector<Slot> skipped_;    // and the other way round
  bool right_traps_ = false;     // by a node of its own
};

class Replacements {
 public:
  // Returns whether that is news.
  bool add(ClassId from, ClassId to);
  // After a rebuild, merges the classes that cannot trap after all, or that replace each other. Returns
  // whether it did.
  bool settle(EGraph& graph, Tables& tables);
  // Puts each in the e-graph as a node, for extraction.
  void add_nodes(TermGraph& source) const;

 private:
  using Pair = std::pair<ClassId, ClassId>;

  std::vector<Pair> all_;
  Set<Pair> known_;
};

}  // namespace rewrite::egraph
