#pragma once

#include <optional>

#include "egraph/core/flat_rule.hpp"
#include "egraph/vocabulary.hpp"
#include "match/pattern.hpp"

namespace rewrite::egraph {

struct Flattened {
  FlatRule rule;
  SmallVector<Term> variables;  // in the order of their slots
};

// One direction of a rule as a FlatRule, if it can run on class ids alone: it is monomorphic, first-order
// and unguarded, and nothing that it names can trap or has an effect.
std::optional<Flattened> flatten(const CompiledRule& rule, Vocabulary& vocabulary);

// Whether it is a call like `(f t)`, which is the same as `(f a b)` but has another operator.
bool takes_whole_tuple(Term term);

// Whether the right side leaves out a variable, and with it any trap of what that matched.
bool drops_variable(const FlatRule& rule);

}  // namespace rewrite::egraph
