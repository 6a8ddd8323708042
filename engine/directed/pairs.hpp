#pragma once

#include <functional>

#include "match/rule_set.hpp"

namespace rewrite {

// Note [Pairs]
// In an RVSDG a region has no order but that of its data, so two nodes that do not depend on each other can
// be matched together wherever they were written. A rule marked `:apart` is about a tuple of two such terms.
// They are found by a join on the variables that the two halves of the pattern share. The result takes the
// place of the earlier term, and whatever else the later one needs is moved ahead of it.

// Gives what the rule makes of the pair, or null.
using PairFirer = std::function<Term(const CompiledRule&, Term pair)>;

// One walk over a definition, in which a term joins at most one pair. So n like terms take log n walks.
Term rewrite_pairs(Graph& graph, Scope& scope, Slice<PairRule> rules, Term lambda, const PairFirer& fire);

}  // namespace rewrite
