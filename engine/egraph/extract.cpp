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
  if (Set<ClassId> seen; is_as_written(body.result, seen)) return lambda;
  const Term written = writer_.write(lambda, body);
  const bool is_better = written && costs_.of_definition(written) + least_gain < costs_.of_definition(lambda);
  return is_better ? written : lambda;
}

// Whether every choice from here down is a node that has not changed since the input was added.
bool Extractor::is_as_written(ClassId id, Set<ClassId>& seen) const {
  if (id == no_class || !seen.insert(id).second) return true;
  const Node& node = selection_[id].node;
  const auto is_original = [&](const ClassIndex::Entry& entry) {
    return entry.stamp == 0 && entry.node == node;
  };
  return std::ranges::any_of(index_.entries(id), is_original) && is_as_written(node.first, seen) &&
         is_as_written(node.second, seen);
}

bool Extractor::has_chosen(ClassId id, const Node& node) const {
  const EGraph& graph = source_.graph;
  return selection_[graph.find(id)].node == graph.canonical(node);
}

}  // namespace rewrite::egraph
