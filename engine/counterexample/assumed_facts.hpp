#pragma once

#include <optional>

#include "front/rule.hpp"
#include "ir/graph.hpp"

namespace rewrite {

class Program;

// Note [Assumed facts]
// A rule must be right whatever the `infer`s find, so it is checked with a new variable for each fact that it
// reads, of which the guard knows only the fact's `:holds`. Both sides are put in a tuple that binds those:
//   (min a n) -> a  :when (lte (hi a) n)     becomes
//   (tuple k (min a n)) -> (tuple k a)  :when (and (lte a k) (lte k n))
// An `infer` of (hi P) by V becomes the rule from (tuple P true) to (tuple P (lte P V)) in the same way.
// Either is then an ordinary rule, for the search and for the solver.
//
// Nothing, if it is a rule that reads no such fact. A fact that has no `:holds`, or whose subject is bound or
// repeated inside the rule, is still read.
std::optional<Rule> with_facts_assumed(Program& program, const Rule& rule);

// What a side of such a rule has become, without the tuple that was put around it.
Term without_assumed(Graph& graph, Term side);

}  // namespace rewrite
