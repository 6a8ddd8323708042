#pragma once

#include <deque>
#include <tuple>
#include <vector>

#include "egraph/cost.hpp"

namespace rewrite::egraph {

// Note [Anchors]
// Pure lets do not enter the e-graph: the variable is just the class of its value, so every pattern sees
// through them. What a let also says is where its value is computed. That is kept beside the graph. Each
// region lists the work that it was certain to do, in order, and extraction does whatever is still needed
// of that work in the same region. So `(let (t W) (build n (lam i (if (p i) t 0))))` computes W once, while
// a W written inside the `if` stays there, and each trapping call gets its own position back.
struct Anchor {
  ClassId id = no_class;
  Position position;
  Symbol name;  // of the let that bound it, if one did
};
using Anchors = std::vector<Anchor>;

// What an operator stands for.
struct Meaning {
  // A node of this kind, whose operands are to be replaced. Null for a pair and for a replacement.
  Term term;
  std::vector<Anchors> regions;
  // An effect or a jump. No rule matches it, and it is never shared.
  bool is_fixed = false;

  std::size_t arity() const { return term ? term.operands().size() : 1; }
};

// The operators of one e-graph.
class Vocabulary {
 public:
  explicit Vocabulary(const CostModel& costs);

  // The operator that all pure nodes like this one share. It has no regions. `depth` is that of a variable.
  Operator shared(Term term, Depth depth = 0);
  // An operator for this node alone, which stands at `depth`.
  Operator unique(Term term, std::vector<Anchors> regions, Depth depth);
  // An operator for one node that means just its operand. See Note [Traps].
  Operator replacement();

  std::size_t size() const { return meanings_.size(); }
  const Meaning& operator[](Operator op) const { return meanings_[op]; }
  bool is_replacement(Operator op) const { return op >= first_free_operator && !meanings_[op].term; }
  std::span<const Price> prices() const { return prices_; }

 private:
  using Key = std::tuple<Kind, Type, std::int64_t, std::uint32_t, std::size_t>;

  Operator add(Meaning meaning, Price price);

  const CostModel& costs_;
  std::deque<Meaning> meanings_;
  std::vector<Price> prices_;
  Map<Key, Operator> shared_;
};

}  // namespace rewrite::egraph
