#pragma once

#include <vector>

#include "egraph/core/selection.hpp"
#include "egraph/term_graph.hpp"

namespace rewrite::egraph {

// Writes out the selected nodes as a term, with a let for each class that is used twice or from an inner
// region. See Note [Anchors] for where they go.
//
// It first lays the work out as a list of steps, operands first, then counts the uses of each step from
// the back, and only then builds terms, for the steps that are still needed.
class TermWriter {
 public:
  TermWriter(Graph& terms, const TermGraph& source, const Selection& selection);

  // A Lambda with the same parameters. Null if a variable would be out of scope, or if the regions that
  // cannot share their work would make the term far larger than it was.
  Term write(Term lambda, const Region& body);

 private:
  using StepId = std::uint32_t;
  using BlockId = std::uint32_t;
  static constexpr StepId no_step = 0;

  struct Step {
    Term model;  // or the whole term, for an atom
    SmallVector<StepId, 3> operands;
    SmallVector<BlockId, 2> regions;
    std::vector<Term> binders;
    BlockId block = 0;
    Position position;
    Symbol name;
    bool is_anchored = false;
    // A read that moved past an update in place would force a copy, so steps do not leave their epoch.
    std::uint32_t epoch = 0;
    std::uint32_t uses = 0;
    bool is_used_from_afar = false;
    Term term;
  };

  struct Block {
    std::vector<std::pair<Term, Term>> lets;
  };

  std::pair<StepId, BlockId> lay_out_region(ClassId result, const Anchors& anchors, Position at);
  StepId lay_out(ClassId id, Position at);
  StepId lay_out_atom(Term atom);
  StepId lay_out_node(const Node& node, Position at);
  void bind(Slice<Term> old, Slice<Term> fresh);
  void unbind(Slice<Term> old);
  StepId push(Step step);

  void count_uses(StepId result);
  void build(Step& step);
  Term with_lets(BlockId block, Term body);

  Graph& terms_;
  const TermGraph& source_;
  const Selection& selection_;

  std::vector<Step> steps_;
  std::vector<Block> blocks_;
  BlockId block_ = 0;
  std::uint32_t epoch_ = 0;
  LargeVector<StepId> available_;  // by class: its step in this block or one around it
  std::vector<ClassId> made_available_;
  Map<Term, Term> in_scope_;  // from a variable of the e-graph to that of the new term
  std::size_t most_steps_ = 0;
  bool has_failed_ = false;
};

}  // namespace rewrite::egraph
