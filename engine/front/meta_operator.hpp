#pragma once

#include <cstdint>

#include "ir/term.hpp"

namespace rewrite {

// The `$` forms, which ask about or compute with what a rule has matched. docs/rules.md describes each.
enum class MetaOperator : std::uint8_t {
  // clang-format off
  Const, Trivial, Pure, Total, Asserts, Cheap, Brief, Costly, Once,          // of a term
  Conditional, Closed, Is,                                                   //
  Linear, Single, Pointwise, Strided, Invariant, Overwrites, Updates,        // of a body
  Delays,                                                                    //
  Def, Library, Stage, Expands, Recursive, Kept, Returns,                    // of a named function
  Size, State, Margin, Count, Iota,                                          // Integers
  Eval, Unfold, Substitute, Replace, Nth, Get,                               // terms
  // clang-format on
};

struct MetaSignature {
  MetaOperator which;
  std::size_t operands = 1;
  bool takes_more = false;

  // Unknown where it depends on the operands.
  Type result() const;
  // Its first operand is a pattern, and its second the subject.
  bool has_pattern() const { return which == MetaOperator::Is || which == MetaOperator::Returns; }
};

// Null unless the name is that of a `$` form.
const MetaSignature* meta_signature(Symbol name);

// Whether the term is a `$` form that asks about a pattern.
bool asks_about_pattern(Term term);

}  // namespace rewrite
