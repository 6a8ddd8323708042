#pragma once

#include <cstdint>
#include <vector>

#include "front/meta_operator.hpp"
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
    Form,         // the `$` form `which`, that combines patterns or looks around the term
  };

  Sort sort = Sort::Node;
  Term source;    // the part of the rule that this was compiled from
  int slot = -1;  // the index in Rule::parameters of what it captures; of a Bound, the binder's index
  std::vector<Pattern> operands;
  std::vector<PatternBinder> binders;
  MetaOperator which{};
};

inline bool is_node(const Pattern& pattern, Kind kind) {
  return pattern.sort == Pattern::Sort::Node && pattern.source.is(kind);
}

inline bool is_form(const Pattern& pattern, MetaOperator which) {
  return pattern.sort == Pattern::Sort::Form && pattern.which == which;
}

// What stands inside any `(as NAME ...)`, or first in a `$and`.
inline const Pattern& without_names(const Pattern& pattern) {
  const bool wraps = pattern.sort == Pattern::Sort::As || is_form(pattern, MetaOperator::And);
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a pattern lives as long as its rule.
  return wraps ? without_names(pattern.operands[0]) : pattern;
}

// Whether it has a `$` form that needs a term to look around in, which a class is not.
bool looks_around(const Pattern& pattern);

// Compiles a side of a rule, or the pattern of a `$is`. Its binders are numbered on from those in `binders`.
Pattern compile_pattern(const Rule& rule, Term side, std::vector<PatternBinder>& binders);

// The index in Rule::parameters of a variable, or -1.
int slot_of(const Rule& rule, Term variable);

}  // namespace rewrite
