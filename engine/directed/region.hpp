#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "ir/graph.hpp"

namespace rewrite {

// The work of one region as a list of steps, which can be put in any order that their data allows.
class Region {
 public:
  using Index = std::size_t;

  // Each operand that `is_wanted` becomes the value of a step.
  Region(Graph& graph, Term body, const std::function<bool(Term)>& is_wanted);

  // Calls `visit` for each part of the body that could become the value of a step, and each pure let.
  static void survey(Term body, const std::function<void(Term)>& visit);

  Index size() const { return written_; }
  // Both are null unless the step is a let that may still be paired.
  Term variable(Index step) const { return steps_[step].is_free ? steps_[step].node.binders()[0] : Term(); }
  Term value(Index step) const { return steps_[step].is_free ? steps_[step].node[0] : Term(); }

  // The steps that would have to move for `later` to run with `earlier`, in order. Nothing if they cannot, or
  // if one of them needs `earlier`. Whether `later` itself needs it is left to the caller.
  std::optional<std::vector<Index>> way_up(Index earlier, Index later) const;
  // `both` gives the tuple of the two values.
  void merge(Index earlier, Index later, Slice<Index> moved, Term both);

  Term to_term() const;

 private:
  struct Step {
    Term node;             // a Let, an Unpack or an Assert, whose body is ignored
    Index place = 0;       // it runs there, ahead of the step that was written there
    Index order = 0;       // among those
    Index barriers = 0;    // those before the step that was written here; see is_barrier()
    bool is_free = false;  // it is a let that has neither moved nor been paired
  };

  Term flatten(Term term, const std::function<bool(Term)>& is_wanted, bool is_value);
  void add(Term node);
  void move(Index step, Index place);
  bool can_move(Index step, Index place) const;

  Graph& graph_;
  std::vector<Step> steps_;
  Index written_ = 0;
  Index moves_ = 0;
  Index barriers_ = 0;
  Map<VariableId, Index> binding_;
  Term result_;
};

}  // namespace rewrite
