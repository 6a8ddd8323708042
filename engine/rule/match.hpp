#pragma once

#include <vector>

#include "ir/graph.hpp"
#include "rule/compiled_rule.hpp"

namespace rewrite {

// What one of a rule's variables, or one element of a sequence, matched.
struct Captured {
  Term term;            // for a named function, the call
  Term owner;           // the let-bound variable through which it was reached, if any
  bool shared = false;  // a let on the way there is used elsewhere too
  bool strict = false;  // it runs whenever the matched term, or the owner's value, does
  Pattern::Sort sort = Pattern::Sort::Capture;
  bool is_seen = false;         // a pattern only looked at it, so it also stays where it is
  bool is_used = false;         // the right side has it already, so its binders are taken
  std::span<const Term> holes;  // of an Abstraction: its parameters
  Term placed;                  // what stands for it in the right side, once that is known

  bool is_body() const { return sort == Pattern::Sort::Abstraction; }
  bool is_function() const { return sort == Pattern::Sort::NamedCall; }
  // The named function or the stage that it is, if any.
  const Function* function() const {
    return is_function() || term.is(Kind::Stage) ? &term.callee() : nullptr;
  }
};

// What a rule's left side has bound.
struct Match {
  struct Slot {
    SmallVector<Captured, 1> elements;
    std::size_t length = 0;  // of a sequence; it may be known before the elements are
    bool bound = false;
  };
  // The variables of the term that one of the pattern's binders matched.
  struct Binder {
    std::span<const Term> variables;
    bool packed = false;    // one binder stands for the tuple of several parameters
    bool reusable = false;  // the right side may bind the same variables, so that their body is not copied
    Term owner;             // the node that binds them
  };

  const CompiledRule* rule = nullptr;
  Term root;
  TypeBindings types;
  std::vector<Slot> slots;
  std::vector<Binder> binders;

  Slot& slot(int index) { return slots[static_cast<std::size_t>(index)]; }
  const Slot& slot(int index) const { return slots[static_cast<std::size_t>(index)]; }
  const RuleParameter& parameter(int slot) const {
    return rule->rule->parameters[static_cast<std::size_t>(slot)];
  }
  const SlotUse& use(int slot) const { return rule->uses[static_cast<std::size_t>(slot)]; }
};

}  // namespace rewrite
