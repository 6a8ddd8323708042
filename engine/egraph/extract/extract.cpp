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

Extractor::Extractor(const TermGraph& source, const CostModel& costs, const Legality& is_legal)
    : source_(source),
      costs_(costs),
      is_legal_(is_legal),
      legal_members_(most_legal_members(source, is_legal)),
      selection_(members(), source.graph.id_count(), source.vocabulary.prices(), source.input_users()),
      refinement_(index_, selection_, breadth_for(source)),
      planner_(source, selection_, index_) {
  index_.build(members(), source.graph.id_count());
}

Term Extractor::cheapest(Term lambda, const Region& body) {
  refinement_.improve(source_.graph.find(body.result));
  const std::size_t illegal = count_illegal(lambda.body(), is_legal_);
  if (illegal == 0 && is_as_written(body.anchors)) return lambda;
  // The only legal term may be far larger than the input.
  const std::size_t size = lambda.size() + (illegal > 0 ? members().size() : 0);
  const std::optional<Layout> layout = planner_.lay_out(lambda, body, size);
  if (!layout) return lambda;
  Graph& terms = source_.program.graph;
  const Term written = terms.with_operands(lambda, {write_term(terms, source_.vocabulary, *layout, nodes_)});
  if (const std::size_t left = count_illegal(written.body(), is_legal_); left != illegal)
    return left < illegal ? written : lambda;
  note_nodes(body.anchors);
  return cost_of(written) < cost_of(lambda) ? written : lambda;
}

void Extractor::note_nodes(const Anchors& anchors) {
  for (const Anchor& anchor : anchors) {
    if (anchor.written && source_.vocabulary.prices()[anchor.node.op].varies)
      nodes_[anchor.written] = source_.graph.canonical(anchor.node);
    for (const Anchors& inside : anchor.regions) note_nodes(inside);
  }
}

Cost Extractor::cost_of(Term lambda) const {
  const Vocabulary& vocabulary = source_.vocabulary;
  return cost_of_definition(lambda, [&](Term term) -> Price {
    if (term.is_atom()) return {vocabulary.prices().of({vocabulary.find_constant(term)})};
    const auto node = nodes_.find(term);
    return {node != nodes_.end() ? vocabulary.prices().of(node->second) : costs_.of_node(term)};
  });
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
