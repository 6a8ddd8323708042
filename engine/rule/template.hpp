#pragma once

#include <vector>

#include "front/meta_operator.hpp"
#include "rule/pattern.hpp"

namespace rewrite {

// A right side or a guard, with every name resolved to a number. Types and the lengths of sequences are
// left open, for the Expander to take from a match.
struct Template {
  enum class Sort : std::uint8_t {
    Node,      // like `source`
    Capture,   // what the rule's variable in slot `index` matched
    Local,     // the variable of the binder with that `index`
    Function,  // a function's name as a value; its operand is the Lambda that stands for it
    Form,      // the `$` form `which`; `index` is that of its pattern, if it has one
    Repeat,    // its first operand, once for each element of the sequences that its other operands name
    Types,     // among those, the type variable `name`
  };

  struct Binder {
    Term variable;
    int index = 0;
    int like = -1;  // the binder of the left side that is spelled the same
    bool is_sequence = false;
  };

  Sort sort = Sort::Node;
  Term source;
  int index = -1;
  MetaOperator which{};
  Symbol name;
  std::vector<Template> operands;
  std::vector<Binder> binders;
  // What a call resolved to last. While its operands keep their types, it needs no lookup.
  mutable Function* callee = nullptr;

  bool is(MetaOperator form) const { return sort == Sort::Form && which == form; }
  bool is(Kind kind) const { return sort == Sort::Node && source.is(kind); }
};

struct CompiledRule;

// Both add to the rule's binders, locals and patterns.
Template compile_template(CompiledRule& rule, Term term);
Template compile_template(CompiledRule& rule, const Guard& guard);

}  // namespace rewrite
