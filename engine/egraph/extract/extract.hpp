#pragma once

#include "egraph/core/refinement.hpp"
#include "egraph/extract/layout.hpp"
#include "egraph/extract/legal_members.hpp"

namespace rewrite::egraph {

// Takes the cheapest definitions out of a rebuilt e-graph. The choice of nodes is a heuristic that ignores
// context, so each result is costed again as a term, and has to beat the input. Fewer illegal nodes beat any
// cost.
class Extractor {
 public:
  // `is_legal` may be empty.
  Extractor(const TermGraph& source, const CostModel& costs, const Legality& is_legal);

  // `lambda` itself, unless it is beaten.
  Term cheapest(Term lambda, const Region& body);

  // Whether extraction preferred this node to the others of its class.
  bool has_chosen(ClassId id, const Node& node) const;

 private:
  std::span<const Member> members() const {
    return legal_members_ ? *legal_members_ : source_.graph.members();
  }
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
  Planner planner_;
  Map<Term, Node> nodes_;  // of the terms whose cost is not just their operator's
};

}  // namespace rewrite::egraph
