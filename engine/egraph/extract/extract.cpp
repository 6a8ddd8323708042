#include "egraph/extract/extract.hpp"

#include <algorithm>

#include "egraph/extract/term_writer.hpp"
#include "front/program.hpp"

namespace rewrite::egraph {

namespace {

// Every definition may use one huge class, such as zero's. Together they try about as many nodes as there
// are.
std::size_t breadth_for(const TermGraph& source) {
  constexpr std::size_t least_breadth = 32;
  return std::max(least_breadth,
                  source.graph.members().size() / std::max<std::size_t>(source.input_size(), 1));
}

}  // namespace

Extractor::Extractor(const TermGraph& source, const CostModel& costs)
    : source_(source),
      costs_(costs),
      selection_(source.graph, source.vocabulary.prices(), source.input_users()),
      refinement_(index_, selection_, breadth_for(source)),
      planner_(source, selection_, index_) {
  index_.build(source.graph.members(), source.graph.id_count());
}

Term Extractor::cheapest(Term lambda, const Region& body) {
  refinement_.improve(source_.graph.find(body.result));
  if (is_as_written(body.anchors)) return lambda;
  const std::optional<Layout> layout = planner_.lay_out(lambda, body);
  if (!layout) return lambda;
  Graph& terms = source_.program.graph;
  const Term written = terms.with_operands(lambda, {write_term(terms, source_.vocabulary, *layout)});
  return costs_.of_definition(written) < costs_.of_definition(lambda) ? written : lambda;
}

bool Extractor::is_as_written(const Anchors& anchors) const {
  return std::ranges::all_of(anchors, [&](const Anchor& anchor) {
    if (!anchor.written) return true;
    return source_.graph.find(anchor.id) == anchor.id && has_chosen(anchor.id, anchor.node) &&
           std::ranges::all_of(anchor.regions, [&](const Anchors& inside) { return is_as_written(inside); });
  });
}

bool Extractor::has_chosen(ClassId id, const Node& node) const {
  const EGraph& graph = source_.graph;
  return selection_[graph.find(id)].node == graph.canonical(node);
}

}  // namespace rewrite::egraph
