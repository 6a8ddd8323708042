#pragma once

#include <optional>
#include <vector>

#include "egraph/core/selection.hpp"
#include "egraph/term_graph.hpp"
#include "ir/function.hpp"

namespace rewrite::egraph {

// Terms that stand for classes, for the rules that need a term to work on. The witness of a class is its
// smallest member, and a constant if it has one, so the class's analyses (its value, its traits and its
// free variables) are simply those of that term. Intersecting the members' free variables would be wrong:
// {x - x, y - y} has no closed member.
//
// Witnesses share their subterms instead of naming them, and are interned: one Id, one term.
class Witnesses {
 public:
  using Id = std::uint32_t;

  Witnesses(Graph& terms, TermGraph& source) : terms_(terms), source_(source) {}

  // Chooses again, in a rebuilt e-graph. The ids below are leaders as of this call.
  void refresh();

  Id of(ClassId id);
  // A member of `owner` with the given operands.
  Id make(ClassId owner, Operator op, Slice<Id> operands);
  // For a rule that does not look inside: the same, or an opaque call with its traits if it is large.
  Id abridged(ClassId id);

  Term operator[](Id id) const { return interned_[id]; }
  SmallVector<ClassId> operands_of(const Node& node) const;

 private:
  template <class Make>
  Id intern(ClassId owner, Operator op, Slice<Id> operands, const Make& make);

  Graph& terms_;
  TermGraph& source_;
  std::vector<Price> sizes_;
  std::optional<Selection> smallest_;
  std::vector<Id> by_class_;
  EGraph shapes_;  // nothing is merged in it, so it is a hash-cons
  std::vector<Term> interned_;
};

}  // namespace rewrite::egraph
