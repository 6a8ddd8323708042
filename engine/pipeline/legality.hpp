#pragma once

#include "pipeline/call_sites.hpp"
#include "pipeline/plan.hpp"

namespace rewrite {

// Throws an Error for what the step's `legal` list does not allow in the functions that `roots` reach.
void check_legal(const Program& program, const Step& step, Slice<Function*> roots);
// The same for a term, whatever it calls.
void check_legal(const Program& program, const Step& step, Term term);

}  // namespace rewrite
