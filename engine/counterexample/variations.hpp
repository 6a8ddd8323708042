#pragma once

#include "counterexample/expressions.hpp"

namespace rewrite {

// A Lambda like this one, with a few of its constants and variables replaced by made-up expressions over what
// is in scope there. A term on which a rule fires in a test so leads to others on which it fires too, however
// unlikely its pattern and its guard are to be met by chance.
Term vary(Graph& graph, ExpressionGenerator& generator, Choices& choices, Term lambda);

}  // namespace rewrite
