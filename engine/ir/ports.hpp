#pragma once

#include <vector>

#include "ir/term.hpp"

namespace rewrite {

// Note [Ports]
// In an RVSDG a loop variable is a port: an edge for its start, an edge from each jump, and its readers. The
// let-tree has these edges too, but scattered. This file gathers them for a Loop or a Join.

struct Jumps {
  std::vector<Term> all;
  std::vector<Term> lets;  // those on the way to a jump, outermost first
  bool escapes = false;    // the label is also handed to a function, which may make others
};

Jumps jumps_to(Term label, Term body);

// For each variable of a Loop, the first variable that has the same value at every turn.
std::vector<std::size_t> first_twins(Term loop, const Jumps& jumps);

}  // namespace rewrite
