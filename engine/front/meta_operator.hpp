#pragma once

#include <cstdint>
#include <vector>

#include "ir/term.hpp"

namespace rewrite {

// The `$` forms, which ask about or compute with what a rule has matched. docs/rules.md describes each.
enum class MetaOperator : std::uint8_t {
  // clang-format off
  All, Any, Not,                                                             // of conditions
  Const, Trivial, Pure, Total, Asserts, Cheap, Brief, Costly, Once,          // of a term
  Conditional, Closed, Is,                                                   //
  Linear, Single, Pointwise, Strided, Invariant, Overwrites, Updates,        // of a body
  Delays,                                                                    //
  Def, Library, Stage, Expands, Recursive, Kept, Returns,                    // of a named function
  Size, State, Margin, Matches, Count, Iota,                                 // Integers
  Fact, Eval, Unfold, Substitute, Replace, Results, Nth, Get, Wildcard,      // terms
  And, Live, Or, Unless, Somewhere, Reaches, Runs, Passes, Twin,             // patterns
  // clang-format on
};

constexpr bool is_connective(MetaOperator which) { return which <= MetaOperator::Not; }
constexpr bool is_of_body(MetaOperator which) {
  return which >= MetaOperator::Linear && which < MetaOperator::Def;
}
constexpr bool is_of_function(MetaOperator which) {
  return which >= MetaOperator::Def && which <= MetaOperator::Returns;
}

constexpr bool is_pattern_form(MetaOperator which) { return which >= MetaOperator::And; }

// It takes time for the size of the term that it is asked about.
constexpr bool walks_its_subject(MetaOperator which) {
  using enum MetaOperator;
  return which == Closed || which == Pointwise || which == Strided || which == State || which == Margin ||
         which == Matches;
}

// The name of the Meta term for All or Any. No program can spell it.
Symbol connective_name(MetaOperator which);
// Likewise for Fact.
Symbol fact_form_name();

struct MetaSignature {
  MetaOperator which;
  std::size_t operands = 1;
  bool takes_more = false;

  // Unknown where it depends on the operands.
  Type result() const;
  // Its first operand is a pattern, and its second the subject.
  bool has_pattern() const {
    return which == MetaOperator::Is || which == MetaOperator::Returns || which == MetaOperator::Matches;
  }
};

// Null unless the name is that of a `$` form.
const MetaSignature* meta_signature(Symbol name);

// In no order.
std::vector<std::string_view> meta_names();

// Null unless the term is a `$` form.
const MetaSignature* meta_signature(Term term);

}  // namespace rewrite
