#pragma once

#include "ir/term.hpp"

namespace rewrite::egraph {

// Note [Traps]
// A rule may remove a trap, but merging classes works both ways: once `(mul (index i v) 0)` is in the class
// of 0, any 0 may become it. So the members of a class all trap alike. A result that may trap less than
// what it came from keeps a class of its own, and the old class gets a `replacement` node that leads to it.
// Extraction can follow that node, and patterns cannot. Two classes that replace each other are merged.
enum class Relation : std::uint8_t {
  Equal,
  Replaces,
  AddsTrap,  // an operand that may trap is no longer guarded
};

bool may_trap(Term term);

// How the result of a rule stands to the term that it matched. `holes` are what its variables matched.
Relation relate(Term before, Term after, Slice<Term> holes);

}  // namespace rewrite::egraph
