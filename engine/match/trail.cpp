#include "match/trail.hpp"

#include <algorithm>

#include "ir/asserts.hpp"
#include "ir/substitute.hpp"

namespace rewrite {

Term Trail::Peeled::around(Graph& graph, Term body) const {
  const auto is_used = [&](Term variable) { return body.uses(variable).any; };
  if (!node.is(Kind::Assert) && !must_run(node[0]) && std::ranges::none_of(node.binders(), is_used))
    return body;
  return graph.rebuild(node, {entered ? copy(graph, node[0]) : node[0], body}, node.binders());
}

}  // namespace rewrite
