#pragma once

#include <optional>
#include <vector>

#include "egraph/extract/variants.hpp"
#include "egraph/terms/term_graph.hpp"

namespace rewrite::egraph {

// The work of one definition as a list of steps, operands first, each in the region where it is to be done.
struct Layout {
  using StepId = std::uint32_t;
  using BlockId = std::uint32_t;
  static constexpr StepId no_step = 0;

  struct Step {
    Operator op = no_operator;  // none for a variable, or for the `unpacking` of its one operand
    Node node;                  // that it was made from, if any
    Term variable;
    Term unpacking;
    SmallVector<StepId, 3> operands;
    SmallVector<BlockId, 2> regions;  // of the last operands
    std::vector<Term> binders;
    BlockId block = 0;
    Position position;
    Symbol name;
    // A read that moved past an update in place would force a copy, so steps do not leave their epoch.
    std::uint32_t epoch = 0;
  };

  std::vector<Step> steps{1};
  BlockId blocks = 0;  // the first is the whole body
  StepId result = no_step;
};

// Lays out the selected nodes. See Note [Anchors] for where the work goes. Where a selected node needs a
// variable that is not in scope, or jumps from where it may not, another member of its class stands in.
class Planner {
 public:
  Planner(const TermGraph& source, const Variants& variants, const ClassIndex& index);

  // Nothing if the regions that cannot share their work would make the term far larger than `size`.
  // `result` is the class of the body, or a variant of it.
  std::optional<Layout> lay_out(Term lambda, const Region& body, ClassId result, std::size_t size);

 private:
  using StepId = Layout::StepId;
  using BlockId = Layout::BlockId;

  // The variables of one level, while they are in scope.
  struct Binding {
    Level level = 0;
    BlockId block = 0;  // tells bindings apart
    std::vector<Term> variables;
    StepId whole = Layout::no_step;  // if they are the components of one parameter
    int nesting = 0;
  };
  // The highest binding that a step uses. As long as that is in scope, so are the others.
  struct Need {
    Level level = 0;
    BlockId block = 0;
  };
  struct Named {
    Term variable;
    int nesting;
  };
  struct Known {
    StepId step = Layout::no_step;
    const Anchor* anchor = nullptr;
    bool is_open = false;  // it is being laid out
  };

  void note_places(const Anchors& anchors);
  StepId region(ClassId result, const Anchors* anchors, BlockId block, Position at);
  void anchor(const Anchor& anchor);
  StepId operand(ClassId id, Position at, bool is_as_written = false);
  StepId lay_out(ClassId id, Position at, bool is_as_written);
  StepId node(ClassId id, const Node& node, Position at, bool is_as_written);
  StepId variable(const Meaning& meaning, ClassId level);
  bool add_regions(Layout::Step& step, Level level, Slice<ClassId> regions, const Anchor* written,
                   Need& need);
  void rejoin_tuple(Layout::Step& step) const;
  StepId push(Layout::Step step, Need need);
  void remember(ClassId id, Known known);
  bool is_in_scope(Need need) const;

  const TermGraph& source_;
  const Variants& variants_;
  const ClassIndex& index_;

  Layout layout_;
  std::vector<Need> needs_;  // by step
  std::int64_t steps_left_ = 0;
  BlockId block_ = 0;
  std::uint32_t epoch_ = 0;
  int nesting_ = 0;  // how many positions that are not tail positions enclose this one

  LargeVector<Known> known_;  // by class: its step and its anchor, in this block or one around it
  std::vector<std::pair<ClassId, Known>> undo_;
  Set<std::tuple<ClassId, BlockId, int>> failed_;
  std::vector<Binding> scope_;  // by level, with gaps
  Map<Term, Named> named_;      // from a parameter, or a variable of a fixed node, to that of the new term
  Map<ClassId, Position> places_;
  Map<ClassId, int> functions_;  // how often each `lam` was written
};

}  // namespace rewrite::egraph
