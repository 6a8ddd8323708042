#pragma once

#include <deque>
#include <vector>

#include "egraph/core/egraph.hpp"
#include "egraph/terms/encoder.hpp"
#include "eval/value.hpp"

namespace rewrite {
class Program;
}

namespace rewrite::egraph {

// Note [Anchors]
// A pure let does not enter the e-graph, so every pattern sees through it. What it also says is where its
// value is computed. That is kept beside the graph, where it cannot stop two regions from being equal. Each
// region of the input lists the work that it was certain to do, in order, and extraction does whatever is
// still needed of that work in the same region. So `(let (t W) (build n (lam i (if (p i) t 0))))` computes W
// once, while a W written inside the `if` stays there, and each trapping call gets its own position back.
struct Anchor {
  ClassId id = no_class;
  Node node;
  Term written;  // null if this only adds a let
  Term let;      // that named or unpacked it, if one did
  std::vector<std::vector<Anchor>> regions;
};
using Anchors = std::vector<Anchor>;

// The body of a definition in the e-graph.
struct Region {
  ClassId result = no_class;
  Anchors anchors;
};

// A pure `lam`, loop or join point of the input. Reports take the names of variables from it.
struct WrittenBinder {
  Term term;
  Level level = 0;
  const WrittenBinder* outer = nullptr;
};

// An e-graph of terms.
class TermGraph : private Encoder {
 public:
  TermGraph(Program& source, const CostModel& costs);

  Region add_definition(Term lambda);
  // `no_class` if the value cannot be written.
  ClassId add_constant(const Value& value, Type type);

  // The leaf for a level, and back.
  ClassId level(Level level);
  Level level_at(ClassId leaf) const { return leaf_levels_.at(leaf); }
  Level highest_level() const { return static_cast<Level>(leaves_.size()); }

  // Where a class was first written.
  Position place_of(ClassId id) const { return id < places_.size() ? places_[id].position : Position(); }
  // The innermost binder around that place, or null.
  const WrittenBinder* binder_around(ClassId id) const {
    return id < places_.size() ? places_[id].around : nullptr;
  }
  const std::deque<WrittenBinder>& written_binders() const { return binders_; }
  // How many nodes of one definition use each class, for the leaders of a rebuilt e-graph.
  std::vector<std::uint32_t> input_users() const;
  // The nodes of the definitions as written.
  std::size_t input_size() const { return input_size_; }
  // As the manual counts them, which leaves out the levels.
  std::size_t node_count() const { return graph.node_count() - leaves_.size(); }
  std::size_t class_count() const { return graph.class_count() - leaves_.size(); }

  Program& program;
  EGraph graph;
  Vocabulary vocabulary;

 private:
  struct Place {
    Position position;
    const WrittenBinder* around = nullptr;
  };

  Id add(Operator op, Slice<Id> operands) override;
  Id level_above(Slice<Id> free) override;
  Id free_variable(Term variable) override { return add(vocabulary.shared(variable), {}); }
  void add_free(VariableId variable, Ids& free) override;
  Id node(Term term, Type type) override;
  Id region(Term term, Type context) override;
  void named(Term let, Id value) override;

  Id pure_node(Term term, Type type);
  Id fixed_node(Term term, Type type);
  void bring_functions_forward(Term term, std::size_t first_anchor);
  void count_users(std::size_t first_member);

  std::vector<ClassId> leaves_;  // from level 1
  Map<ClassId, Level> leaf_levels_;
  std::vector<Place> places_;
  std::deque<WrittenBinder> binders_;
  std::vector<std::uint32_t> users_;
  std::size_t input_size_ = 0;

  // While a term is being added.
  std::vector<Level> levels_;  // by class: the highest of its free variables
  Map<VariableId, Id> named_variables_;
  Anchors anchors_;
  std::vector<Anchors> regions_;  // of the nodes that are under way
  const WrittenBinder* around_ = nullptr;
  Node latest_;
  Depth depth_ = 0;
};

}  // namespace rewrite::egraph
