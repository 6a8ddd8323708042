#pragma once

#include "ir/term.hpp"

namespace rewrite {

// Whether `body` uses `tensor` at one place only, to read an element, and never reads one twice. That is
// so when the index tells apart all the turns of the loops around it.
bool reads_pointwise(Term body, Term tensor);

}  // namespace rewrite
