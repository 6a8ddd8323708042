#pragma once

#include "egraph/core/exact_selection.hpp"
#include "egraph/core/refinement.hpp"
#include "egraph/extract/layout.hpp"
#include "egraph/extract/legal_members.hpp"
#include "egraph/report.hpp"

namespace rewrite::egraph {

// Takes the cheapest definitions out of a rebuilt e-graph. The choice of nodes ignores context, so each
// result is costed again as a term, and has to beat the input. Fewer illegal nodes beat any cost, and an
// input with a subsumed node is beaten by anything.
class Extractor {
 public:
  struct Ranking {
    std::vector<Term> lambdas;       // the cheapest first, which is the input itself unless it is beaten
    std::unique_ptr<Layout> layout;  // of the first, if it is beaten
    Extraction extraction = Extraction::Heuristic;
  };

  // `is_legal` may be empty. The searches for the optimum share `work`, beyond a little of their own.
  Extractor(const TermGraph& source, const CostModel& costs, const Legality& is_legal, std::int64_t work = 0);

  // Up to `count` different terms.
  Ranking rank(Term lambda, const Region& body, std::size_t count);
  Term cheapest(Term lambda, const Region& body) { return rank(lambda, body, 1).lambdas[0]; }

  const Selection& selection() const { return selection_; }
  // Whether extraction preferred this node to the others of its class.
  bool has_chosen(ClassId id, const Node& node) const;

 private:
  std::span<const Member> members() const {
    return legal_members_ ? *legal_members_ : source_.graph.members();
  }
  struct Candidate {
    Term lambda;
    std::unique_ptr<Layout> layout;  // none for the input
    std::size_t illegal = 0;
    Cost cost = 0;
  };

  std::optional<Total> select(ClassId root, std::size_t input_size);
  std::optional<Candidate> write(Term lambda, const Region& body, ClassId result, std::size_t size);
  void add_runners_up(Term lambda, const Region& body, std::size_t size, std::size_t count,
                      std::vector<Candidate>& found);
  bool has_subsumed(const Anchors& anchors) const;
  // Constants have no anchors.
  bool has_constant(Term term, const std::function<bool(const Node&)>& test) const;
  bool is_as_written(const Anchors& anchors) const;
  void note_nodes(const Anchors& anchors);
  Cost cost_of(Term lambda) const;

  const TermGraph& source_;
  const CostModel& costs_;
  const Legality& is_legal_;
  std::optional<std::vector<Member>> legal_members_;
  Selection selection_;
  ClassIndex index_;
  Refinement refinement_;
  Variants variants_;
  Planner planner_;
  std::int64_t work_;
  Map<Term, Node> nodes_;  // of the terms whose cost is not just their operator's
};

}  // namespace rewrite::egraph
