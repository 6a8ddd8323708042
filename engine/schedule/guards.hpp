#pragma once

#include <optional>
#include <vector>

#include "front/program.hpp"

namespace rewrite::scheduling {

// A cheap, total test, and the value that it must have.
struct Guard {
  Term test;
  bool truth = true;
};
using Guards = std::vector<Guard>;

// Each gives tests that hold exactly when there is a first iteration, or nothing if there are no cheap ones.
// Of a loop that goes on while `goes_on` holds of its variables.
std::optional<Guards> entry_guards(Program& program, Slice<Term> variables, Slice<Term> initial,
                                   Guard goes_on);
// Of a `build` of that size.
std::optional<Guards> nonempty_guards(Program& program, Term size);

// Whether the term is a call that runs its last operand, a Lambda, once for each index below its first.
bool takes_each_index(Term term);

// The value if the guard holds, and a `$dummy` otherwise.
Term only_if(Graph& graph, Guard guard, Term value);

}  // namespace rewrite::scheduling
