#pragma once

#include <cstdint>

#include "ir/term.hpp"

namespace rewrite {

// The number of state variables that the stages fused in a stream have. For a choice of vectors or an
// `append`, the number that they would have if it were fused. The time that lowering takes grows with it.
std::int64_t fused_state(Term term);

// The same for all the stages anywhere in the term, each counted as at least one.
std::int64_t all_state(Term term);

}  // namespace rewrite
