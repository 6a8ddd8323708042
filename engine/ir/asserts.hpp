#pragma once

#include "ir/term.hpp"

namespace rewrite {

// See Note [Asserts].

// Whether the term has to run even if nothing uses its value: it may fail an assert other than in making
// the elements of a vector.
bool must_run(Term term);

// Whether one of the asserts of `value` could be skipped, or overtaken by an effect, if the value were
// computed where `body` uses `variable`. Without a variable, the body does not use the value at all.
bool delays_assert(Term body, Term variable, Term value);

}  // namespace rewrite
