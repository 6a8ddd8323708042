#pragma once

#include "ir/term.hpp"

namespace rewrite {

// Whether more of the reads in `body` are contiguous as `outer` steps than as `inner` does.
bool is_strided(Term body, Term outer, Term inner);

// How many values at either end of the range from 0 to `size` the tests in `body` single out for `index`.
std::int64_t margin_of(Term body, Term index, Term size);

}  // namespace rewrite
