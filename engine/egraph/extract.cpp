#include "egraph/extract.hpp"

namespace rewrite::egraph {
namespace {

constexpr double least_gain = 1e-6;

}  // namespace

Extractor::Extractor(Graph& terms, const TermGraph& source, const CostModel& costs)
    : source_(source),
      costs_(costs),
      selection_(source.graph, source.vocabulary.prices(), source.input_users()),
      refinement_(index_, selection_),
      writer_(terms, source, selection_) {
  index_.build(source.graph.members(), source.graph.id_count());
}

Term Extractor::cheapest(Term lambda, const Region& body) {
  refinement_.improve(source_.graph.find(body.result));
  const Term written = writer_.write(lambda, body);
  const bool is_better = written && costs_.of_definition(written) + least_gain < costs_.of_definition(lambda);
  return is_better ? written : lambda;
}

bool Extractor::has_chosen(ClassId id, const Node& node) const {
  const EGraph& graph = source_.graph;
  return selection_[graph.find(id)].node == graph.canonical(node);
}

}  // namespace rewrite::egraph
