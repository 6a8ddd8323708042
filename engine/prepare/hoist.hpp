#pragma once

#include "prepare/ranges.hpp"

namespace rewrite::backend {

// A loop whose counter goes up by one while it is below `end`, and that has no effect and no other way out.
struct CountedLoop {
  Term loop;
  Term counter;
  Term end;
  Head head;
};
std::optional<CountedLoop> counted_loop(Term loop, const Flow& flow);

// A check of the indices first, first + stride, ..., in terms that can be evaluated as the loop starts.
struct HoistedCheck {
  BoundsCheck check;
  Term first;  // null if it follows from those before it
  Term stride;
  Term limit;
};

// The checks that each iteration is certain to make, of an index that is linear in the counter. None
// if anything else in the body may trap, since that might have come first.
// `ranges` must know what holds at the start of each turn.
std::vector<HoistedCheck> hoistable_checks(const CountedLoop& loop, Graph& graph, const Flow& flow,
                                           Ranges& ranges);

}  // namespace rewrite::backend
