#pragma once

#include <functional>

#include "emit/ranges.hpp"

namespace rewrite::emitter {

// A loop whose counter goes up by one from `start`, and that has no effect and no way out but its end.
struct CountedLoop {
  Term counter;
  Term start;
  Term body;
  std::function<bool(Term)> is_invariant;  // of a variable
};

// A check of the indices first, first + stride, ..., in terms that can be evaluated before the loop.
struct HoistedCheck {
  BoundsCheck check;
  Term first;  // null if it follows from those before it
  Term stride;
  Term limit;
};

// The checks that each iteration is certain to make, of an index that is linear in the counter. None
// if anything else in the body may trap, since that might have come first.
// `ranges` must know what holds at the start of the body; what this adds to it is for the caller to restore.
std::vector<HoistedCheck> hoistable_checks(const CountedLoop& loop, Graph& graph, const Flow& flow,
                                           Ranges& ranges, const Convention& convention);

}  // namespace rewrite::emitter
