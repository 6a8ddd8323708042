#pragma once

#include <deque>
#include <vector>

#include "egraph/core/egraph.hpp"
#include "egraph/vocabulary.hpp"
#include "ir/function.hpp"
#include "ir/graph.hpp"

namespace rewrite::egraph {

// Terms up to this size may be walked as trees, although they share subterms.
constexpr std::uint32_t largest_walked_term = 4096;

// The body of a definition in the e-graph.
struct Region {
  ClassId result = no_class;
  Anchors anchors;
};

// Where a class was first written.
struct Place {
  Position position;
  Depth depth = 0;
};

// An e-graph of terms. A variable is a leaf, and a node with regions has an operator of its own, which
// remembers its binders. So a class is a set of terms that are equal for all values of their variables,
// whatever their context, and may have members whose variables are not in scope where it is used.
class TermGraph {
 public:
  TermGraph(Graph& terms, const CostModel& costs) : vocabulary(costs), terms_(terms) {}

  Region add_definition(Term lambda);
  // Adds what a rule made of a term at `place`.
  ClassId add_result(Term term, Place place);
  // Records that a term is in a class, so that adding it, or a renaming of it, adds nothing.
  void remember(Term term, ClassId id);

  Place place_of(ClassId id) const { return id < places_.size() ? places_[id] : Place(); }
  // How many nodes of one definition use each class, for the leaders of a rebuilt e-graph.
  std::vector<std::uint32_t> input_users() const;
  // Whether any term that was added may trap.
  bool has_traps() const { return has_traps_; }

  EGraph graph;
  Vocabulary vocabulary;
  std::deque<Function> abridgements;  // see Witnesses::abridged()

 private:
  struct Known {
    Term term;
    ClassId id;
  };
  struct Tuple {
    Term term;
    SmallVector<ClassId> components;
  };

  Region add_region(Term term, Depth depth);
  ClassId add(Term term, Depth depth);
  ClassId add_let(Term let, Depth depth);
  ClassId add_node(Term term, Depth depth);
  ClassId add_shared(Term term, Slice<ClassId> operands);
  ClassId find_renaming(Term term) const;
  void remember_renamings(Term term, ClassId id);
  void count_users(std::size_t first_member);

  Graph& terms_;
  Map<Term, ClassId> known_;                             // let variables, and remembered terms
  Map<std::uint32_t, SmallVector<Known, 1>> renamings_;  // terms with regions, by structural hash
  Map<ClassId, Tuple> tuples_;
  std::vector<Place> places_;
  std::vector<std::uint32_t> users_;
  Anchors anchors_;  // of the region that is being added
  bool is_result_ = false;
  bool has_traps_ = false;
};

}  // namespace rewrite::egraph
