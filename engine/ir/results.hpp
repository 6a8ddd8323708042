#pragma once

#include <functional>
#include <vector>

#include "ir/graph.hpp"

namespace rewrite {

// The results of a term are the values that it can end in, through its branches, lets, loops and handlers.

// Whether the term's value is that of one of its regions.
inline bool has_results(Term term) {
  return !term.is(Kind::Lambda) && term.strict_count() < term.operands().size();
}

// What is left past the lets, unpacks and asserts that the term starts with.
inline Term after_steps(Term term) {
  while (is_step(term)) term = term.body();
  return term;
}

std::vector<Term> results_of(Term term);

// `type` is that of the replacements.
Term with_results(Graph& graph, Term term, Type type, const std::function<Term(Term)>& replacement);

}  // namespace rewrite
