#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "egraph/terms/term_graph.hpp"

namespace rewrite::egraph {

// Of one node, its operands aside.
using Legality = std::function<bool(Term)>;

// The members that head a term of their class with the fewest illegal nodes, or nothing if that is all of
// them. Any choice among these is legal where a legal term exists, so cost need not know of legality.
// A subsumed node counts as far worse than illegal, so it is left only to a class that has no term without
// one.
std::optional<std::vector<Member>> most_legal_members(const TermGraph& source, const Legality& is_legal);

std::size_t count_illegal(Term term, const Legality& is_legal);

}  // namespace rewrite::egraph
