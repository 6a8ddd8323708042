#pragma once

#include <vector>

#include "ir/graph.hpp"
#include "match/pattern.hpp"

namespace rewrite {

// What one of a rule's variables, or one element of a sequence, matched.
struct Captured {
  Term term;            // for a named function, the call
  Term owner;           // the let-bound variable through which it was reached, if any
  bool shared = false;  // a let on the way there is used elsewhere too
  bool strict = false;  // it runs whenever the matched term, or the owner's value, does
  Pattern::Sort sort = Pattern::Sort::Capture;
  // Of an Abstraction: its parameters in Match::variables.
  std::uint32_t first_hole = 0;
  std::uint32_t hole_count = 0;
};

// The state of one attempt to match a rule.
struct Match {
  struct Slot {
    SmallVector<Captured, 1> elements;
    bool bound = false;
  };
  // The variables of the term that one of the pattern's binders matched.
  struct Binder {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    bool packed = false;  // one binder stands for the tuple of several parameters
    bool reusable = false;
  };
  // A pure let or an assert that the pattern looked inside.
  struct Peeled {
    Term node;
    int outer = -1;        // in a region: the one around it
    bool floats = false;   // it goes around the result; otherwise around the captures that need it
    bool entered = false;  // the pattern went on into its value
    bool taken = false;
  };

  // An operand that must run whatever the right side does with it. See Note [Asserts].
  struct Checked {
    Term term;
    int slot = -1;  // none for `_`
    std::size_t element = 0;
    std::size_t peeled_before = 0;
  };

  const CompiledRule* rule = nullptr;
  Term root;
  TypeBindings types;
  std::vector<Slot> slots;
  std::vector<Binder> binders;
  std::vector<Term> variables;
  std::vector<Term> bound_variables;  // all that the pattern's binders matched
  std::vector<Peeled> peeled;
  std::vector<Checked> checked;
  std::vector<Term>
      traps;  // the asserts and trapping primitives that the pattern spelled out, below the root

  const Slot& slot(int index) const { return slots[static_cast<std::size_t>(index)]; }
  Slice<Term> holes(const Captured& captured) const {
    return {variables.data() + captured.first_hole, captured.hole_count};
  }
  Slice<Term> variables_of(const Binder& binder) const {
    return {variables.data() + binder.first, binder.count};
  }
};

// Whether the term is a let behind which there is more than a bare variable.
bool binds_needed_work(Term term);

// `body` inside a let, an unpacking or an assert like `node`. A let that is not needed is left out.
Term wrap_like(Graph& graph, const Match::Peeled& peeled, Term body);

}  // namespace rewrite
