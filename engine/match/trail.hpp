#pragma once

#include <vector>

#include "ir/graph.hpp"

namespace rewrite {

// What a pattern went past on its way through a term, which the result has to keep.
struct Trail {
  // A pure let or an assert that the pattern looked inside.
  struct Peeled {
    Term node;
    int outer = -1;        // in a region: the one around it
    bool floats = false;   // it goes around the result; otherwise around the captures that need it
    bool entered = false;  // the pattern went on into its value
    bool taken = false;

    // `body` inside a node like this one. A let that is not needed is left out.
    Term around(Graph& graph, Term body) const;
  };

  // An operand that must run whatever the right side does with it. See Note [Asserts].
  struct Checked {
    Term term;
    int slot = -1;  // none for `_`
    std::size_t element = 0;
    std::size_t peeled_before = 0;
  };

  std::vector<Peeled> peeled;
  std::vector<Checked> checked;
  // The asserts and trapping primitives that the pattern spelled out, below the root.
  std::vector<Term> traps;
};

}  // namespace rewrite
