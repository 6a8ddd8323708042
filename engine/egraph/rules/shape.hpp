#pragma once

#include <vector>

#include "egraph/core/query.hpp"
#include "egraph/terms/tables.hpp"

namespace rewrite::egraph {

// What a slot holds, on either side of a rule.
struct Part {
  Operator op = no_operator;  // none for a class that is taken whole
  SmallVector<Slot, 3> operands;
  bool is_substitution = false;  // of its other operands into its first
};

// That a class under some binders of a pattern uses none of their variables but those that it may, or that a
// variable is not hidden by them. See Note [Levels].
struct ScopeTest {
  struct Binder {
    Slot level;
    std::uint64_t forbidden = 0;  // by offset
  };

  Slot subject = no_class;         // without one, the variable is that of the last binder
  SmallVector<Binder, 2> binders;  // innermost first

  // Those that it reads.
  SmallVector<Slot> slots() const;
  bool holds(Slots slots, const TermGraph& graph, Tables& tables) const;
};

// One way for a pattern to match: with an operator for each of its nodes, and so a type for each variable and
// a length for each sequence. In terms, a variable stands for the class in each slot.
struct Shape {
  struct Hole {
    Term variable;         // null for a level or a pair
    int scope = -1;        // the innermost binder around it
    bool is_tail = false;  // so it may jump
  };
  struct Binder {
    Slot level;
    int outer;
    Term node;
  };
  struct Bound {
    int binder;
    std::uint32_t position;
    Type type;
  };

  Slot add_slot() {
    const Slot slot = query.new_slot();
    parts.resize(query.slots);
    holes.resize(query.slots);
    return slot;
  }
  void add_node(Slot slot, Operator op, Slice<Slot> operands) {
    query.add(slot, op, operands);
    parts.resize(query.slots);
    holes.resize(query.slots);
    parts[slot] = {op, {operands.begin(), operands.end()}};
  }
  // `no_class` unless it is the variable of a slot, or the node that one has been opened as.
  Slot slot_of(Term term) const {
    const auto found = slots.find(term);
    return found != slots.end() ? found->second : no_class;
  }

  Query query;
  std::vector<Part> parts{Query::root + 1};
  std::vector<Hole> holes{Query::root + 1};
  Map<Term, Slot> slots;
  std::vector<Binder> binders;
  Map<Term, Bound> variables;            // of those binders
  Map<Slot, std::vector<Bound>> bodies;  // the parameters of each slot that is taken as a function of them
  std::vector<ScopeTest> tests;
  SmallVector<Slot, 2> tails;  // taken by a variable of the rule, and may jump
};

// The class in a slot, as a function of some variables, is `($body SLOT VALUE ...)`.
Term make_body(Graph& terms, Term slot, Slice<Term> values);
inline bool is_body(Term term) { return term.is(Kind::Meta); }

}  // namespace rewrite::egraph
