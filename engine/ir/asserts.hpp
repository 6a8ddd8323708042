#pragma once

#include "ir/term.hpp"

namespace rewrite {

// See Note [Asserts].

// Whether the term has to run even if nothing uses its value: it may fail an assert other than in making
// the elements of a vector.
bool must_run(Term term);

// Whether work that may trap, or never end, must stay behind what this node does before it goes on to its
// body: an effect, or an assert that may be all that keeps the work in order.
bool is_barrier(Term node);

// Whether one of the asserts of `value` could be skipped, or overtaken by an effect, if the value were
// computed where `body` uses `variable`. Without a variable, the body does not use the value at all.
bool delays_assert(Term body, Term variable, Term value);

}  // namespace rewrite
