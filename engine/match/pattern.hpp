#pragma once

#include <cstdint>
#include <vector>

#include "front/rule.hpp"

namespace rewrite {

// A variable that a pattern binds: the `i` of `(lam (i : Integer) ...)`, or the name of a loop.
struct PatternBinder {
  Term variable;
  int index = 0;  // among all the binders of the rule
  bool is_sequence = false;
};

struct Pattern {
  enum class Sort : std::uint8_t {
    Node,         // a node like `source` in kind, callee or value, whose operands match
    Capture,      // `x`: any term of the variable's type
    Abstraction,  // `(e i ...)`: any term, as a function of the binders that are its operands
    NamedCall,    // `(f x ...)`: a call of any named function
    Component,    // `($get k e)`
    Bound,        // one of the pattern's binders
    Wildcard,     // `_`
    As,           // `(as t PATTERN)`
    Repeat,       // `PATTERN ...`
  };

  Sort sort = Sort::Node;
  Term source;    // the part of the rule that this was compiled from
  int slot = -1;  // the index in Rule::parameters of what it captures; of a Bound, the binder's index
  std::vector<Pattern> operands;
  std::vector<PatternBinder> binders;
};

inline bool is_node(const Pattern& pattern, Kind kind) {
  return pattern.sort == Pattern::Sort::Node && pattern.source.is(kind);
}

// What stands inside any `(as NAME ...)`.
inline const Pattern& without_names(const Pattern& pattern) {
  return pattern.sort == Pattern::Sort::As ? without_names(pattern.operands[0]) : pattern;
}

// What the right side does with one of the rule's variables.
struct SlotUse {
  bool placed = false;    // stands in the result
  bool named = false;     // is mentioned at all, other than through `$nth` or `$count`
  bool repeated = false;  // stands there more than once, or under a `lam`
  bool certain = false;   // runs whenever the result does, or has run in `$eval`
  bool in_guard = false;
};

// One direction of a rule.
struct CompiledRule {
  const Rule* rule = nullptr;
  Pattern left;
  Term right;
  const Form* right_form = nullptr;
  std::vector<SlotUse> uses;  // by slot
  std::vector<PatternBinder> binders;
  std::vector<std::pair<Position, Pattern>> guard_patterns;  // of each `$is` and `$returns`, by its position
  // The conjuncts of the guard, each with the slot of the named function that alone decides it, or -1.
  std::vector<std::pair<const Guard*, int>> conditions;
};

CompiledRule compile(const Rule& rule, bool reversed);

// The index in Rule::parameters of a variable or a name, or -1.
int slot_of(const Rule& rule, Term variable);
int slot_of(const Rule& rule, Symbol name);

}  // namespace rewrite
