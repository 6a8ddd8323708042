#include "egraph/extract/extract.hpp"

#include <algorithm>

#include "egraph/extract/fingerprint.hpp"
#include "egraph/extract/term_writer.hpp"
#include "front/program.hpp"
#include "support/stack.hpp"

namespace rewrite::egraph {

namespace {

// Of the search for the optimum.
constexpr std::int64_t least_work = 20'000;
constexpr std::int64_t work_per_term = 50;
constexpr std::size_t most_searched_nodes = 40'000;

// Every definition may use one huge class, such as zero's. Together they try about as many nodes as there
// are.
std::size_t breadth_for(const TermGraph& source) {
  constexpr std::size_t least_breadth = 32;
  return std::max(least_breadth,
                  source.graph.members().size() / std::max<std::size_t>(source.input_size(), 1));
}

}  // namespace

Extractor::Extractor(const TermGraph& source, const CostModel& costs, const Legality& is_legal,
                     std::int64_t work)
    : source_(source),
      costs_(costs),
      is_legal_(is_legal),
      legal_members_(most_legal_members(source, is_legal)),
      selection_(members(), source.graph.id_count(), source.vocabulary.prices(), source.input_users()),
      refinement_(index_, selection_, breadth_for(source)),
      variants_(index_, selection_),
      planner_(source, variants_, index_),
      work_(members().size() <= most_searched_nodes ? work : 0) {
  index_.build(members(), source.graph.id_count());
}

Extractor::Ranking Extractor::rank(Term lambda, const Region& body, std::size_t count) {
  const ClassId root = source_.graph.find(body.result);
  const std::optional<Total> least = select(root, lambda.size());
  const std::size_t illegal = count_illegal(lambda.body(), is_legal_);
  const auto is_gone = [&](const Node& node) { return source_.graph.is_subsumed(node); };
  const auto is_priced = [&](const Node& node) { return source_.vocabulary.prices().of(node) > 0; };
  const bool is_subsumed =
      source_.graph.has_subsumed() && (has_subsumed(body.anchors) || has_constant(lambda, is_gone));
  const bool is_selected =
      illegal == 0 && !is_subsumed && is_as_written(body.anchors) && !has_constant(lambda, is_priced);
  Ranking ranking{.extraction = least && is_selected ? Extraction::Optimal : Extraction::Heuristic};
  if (is_selected && count == 1) return {{lambda}, {}, ranking.extraction};

  // The only legal term may be far larger than the input, and so may a runner-up.
  const std::size_t size = lambda.size() + (illegal > 0 || is_subsumed || count > 1 ? members().size() : 0);
  note_nodes(body.anchors);
  Candidate input{lambda, {}, illegal, cost_of(lambda)};
  std::optional<Candidate> selected = is_selected ? std::nullopt : write(lambda, body, root, size);
  std::vector<Candidate> found;
  if (!is_subsumed || !selected) found.push_back(std::move(input));
  if (selected) found.push_back(std::move(*selected));
  if (count > 1) add_runners_up(lambda, body, size, count, found);

  // Among equals the input wins. If it is the selection it wins anyway, however often it repeats its work.
  std::stable_sort(
      found.begin() + (is_selected ? 1 : 0), found.end(), [](const Candidate& one, const Candidate& other) {
        return one.illegal != other.illegal ? one.illegal < other.illegal : one.cost < other.cost;
      });
  if (least && found[0].cost <= *least) ranking.extraction = Extraction::Optimal;
  ranking.layout = std::move(found[0].layout);
  Set<std::uint64_t> seen;
  for (const Candidate& each : found) {
    if (ranking.lambdas.size() == count) break;
    if (count == 1 || seen.insert(fingerprint(each.lambda)).second) ranking.lambdas.push_back(each.lambda);
  }
  return ranking;
}

// Gives the cost of the selection, if it is known to be the least.
std::optional<Total> Extractor::select(ClassId root, std::size_t input_size) {
  refinement_.improve(root);
  // It may have half of what is left, so that one hard definition leaves some for the others.
  const std::int64_t own = least_work + work_per_term * static_cast<std::int64_t>(input_size);
  std::int64_t work = own + work_ / 2;
  const std::int64_t spare = work_ - work_ / 2;
  const std::optional<Total> least = select_exactly(index_, selection_, root, work);
  work_ = std::clamp(spare + work, spare, work_);
  return least;
}

std::optional<Extractor::Candidate> Extractor::write(Term lambda, const Region& body, ClassId result,
                                                     std::size_t size) {
  std::optional<Layout> layout = planner_.lay_out(lambda, body, result, size);
  if (!layout) return std::nullopt;
  Graph& terms = source_.program.graph;
  const Term written = terms.with_operands(lambda, {write_term(terms, source_.vocabulary, *layout, nodes_)});
  return Candidate{written, std::make_unique<Layout>(std::move(*layout)),
                   count_illegal(written.body(), is_legal_), cost_of(written)};
}

// Some variants turn out to be the same term, or to need a variable that is not in scope, so it asks for
// more.
void Extractor::add_runners_up(Term lambda, const Region& body, std::size_t size, std::size_t count,
                               std::vector<Candidate>& found) {
  constexpr std::size_t spare = 4;
  variants_.forget();
  const std::vector<ClassId> terms = variants_.cheapest(source_.graph.find(body.result), count * spare);
  Set<std::uint64_t> seen;
  for (auto term = terms.begin(); term != terms.end() && seen.size() < count + spare; ++term) {
    std::optional<Candidate> written = write(lambda, body, *term, size);
    if (written && seen.insert(fingerprint(written->lambda)).second) found.push_back(std::move(*written));
  }
}

bool Extractor::has_subsumed(const Anchors& anchors) const {
  const EGraph& graph = source_.graph;
  return std::ranges::any_of(anchors, [&](const Anchor& anchor) {
    return (anchor.written && graph.is_subsumed(graph.canonical(anchor.node))) ||
           std::ranges::any_of(anchor.regions, [&](const Anchors& inside) { return has_subsumed(inside); });
  });
}

bool Extractor::has_constant(Term term, const std::function<bool(const Node&)>& test) const {
  check_stack();
  if (term.is_atom()) return test({source_.vocabulary.find_constant(term)});
  return std::ranges::any_of(term.operands(), [&](Term operand) { return has_constant(operand, test); });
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
