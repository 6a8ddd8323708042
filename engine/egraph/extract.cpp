#include "egraph/extract.hpp"

namespace rewrite::egraph {
namespace {

constexpr double least_gain = 1e-6;

std::vector<ClassId> roots_of(const EGraph& graph, Slice<Region> bodies) {
  std::vector<ClassId> roots;
  for (const Region& body : bodies) roots.push_back(graph.find(body.result));
  return roots;
}

}  // namespace

Extractor::Extractor(Graph& terms, const TermGraph& source, const CostModel& costs, Slice<Region> bodies)
    : source_(source),
      costs_(costs),
      selection_(source.graph, source.vocabulary.prices(), source.input_users(),
                 roots_of(source.graph, bodies)),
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
  const ClassId leader = graph.find(id);
  return !selection_.has(leader) || selection_[leader].node == graph.canonical(node);
}

}  // namespace rewrite::egraph
