#pragma once

#include "ir/term.hpp"

namespace rewrite::scheduling {

// Roughly the time that a node takes, apart from its operands. Integer addition is 1.
int own_work(Term term);

// Whether the term could be the value of a new let.
bool can_be_named(Term term);

// Whether the user may update this operand, which takes less time to make again than to copy.
bool is_made_for(Term user, Term operand);

// What to call a variable that holds the term.
Symbol name_for(Term term);

}  // namespace rewrite::scheduling
