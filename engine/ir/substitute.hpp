#pragma once

#include "ir/graph.hpp"

namespace rewrite {

// A copy with fresh binders. Nodes without a position get `at`.
Term copy(Graph& graph, Term term, Position at = {});

// Replaces each variable by its value, copying only the nodes in which one is free. A value that lands at
// several places gets fresh binders at each. A Lambda that lands where it is called, or in place of the
// label of a jump, is applied there. A trivial tuple that lands where a component is taken gives that
// component.
Term substitute(Graph& graph, Term term, Slice<Term> variables, Slice<Term> values);

// Replaces each part that is equal() to `old`. The value must have no binder.
Term replace(Graph& graph, Term term, Term old, Term value);

// Whether `body` may update some tensor, and a value of this type could hold it.
bool may_update(Term body, Type type);

// Whether `body` may update a tensor that `value` reads. Moving the read into it could then force a copy.
bool overwrites(Term body, Term value);

// Whether substituting the value into `body` keeps effects and asserts in order and does no work twice.
bool can_substitute(Term body, Term variable, Term value);

// `body` with the variables bound to the values: by substitution where it can, and by lets elsewhere.
Term bind_variables(Graph& graph, Term body, Slice<Term> variables, Slice<Term> values);

// The same for parameters and operands, either of which may be spelled as one tuple.
Term bind_argument(Graph& graph, Term body, Slice<Term> parameters, Slice<Term> operands);

}  // namespace rewrite
