#pragma once

#include <functional>
#include <vector>

#include "egraph/core/class_index.hpp"
#include "egraph/witnesses.hpp"
#include "match/pattern.hpp"

namespace rewrite::egraph {

// Finds the members of a class that have the heads of a pattern in the right places, and makes a term of
// each, with witnesses for the rest. Whether such a term really matches (its types, binders, sequences
// and guard) is for the matcher that both strategies share to say.
class Skeleton {
 public:
  struct Candidate {
    Witnesses::Id term;
    Slice<Term> holes;
  };
  // Returns whether to go on.
  using Visit = std::function<bool(const Candidate&)>;

  Skeleton(const Vocabulary& vocabulary, const ClassIndex& index, Witnesses& witnesses)
      : vocabulary_(vocabulary), index_(index), witnesses_(witnesses) {}

  // Those whose root is this node of this class.
  void for_each(const Pattern& pattern, ClassId id, const Node& node, const Visit& visit);
  // The node alone, with witnesses for all its operands.
  Term shallow(ClassId id, const Node& node);

 private:
  // A part of the pattern and the class that it has to match. Without a pattern, anything will do.
  struct Goal {
    const Pattern* pattern;
    ClassId id;
    bool is_under_binder = false;
  };
  // How a goal was met: by a node, or by a hole if there is none.
  struct Decision {
    Goal goal;
    Node node;
  };

  bool solve();
  bool solve_with_node(const Goal& goal, const Node& node);
  bool solve_with_hole(const Goal& goal);
  bool contradicts_earlier(const Goal& goal) const;
  bool offer();
  Witnesses::Id assemble(std::size_t& next);

  const Vocabulary& vocabulary_;
  const ClassIndex& index_;
  Witnesses& witnesses_;
  const Visit* visit_ = nullptr;
  std::vector<Goal> goals_;          // the next is last
  std::vector<Decision> decisions_;  // in prefix order
  std::vector<Term> holes_;
  bool is_too_large_ = false;
};

// Whether a pattern matches whatever the root is, as a lone variable does.
bool is_hole(const Pattern& pattern);

}  // namespace rewrite::egraph
