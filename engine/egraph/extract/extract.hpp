#pragma once

#include "egraph/core/refinement.hpp"
#include "egraph/extract/layout.hpp"

namespace rewrite::egraph {

// Takes the cheapest definitions out of a rebuilt e-graph. The choice of nodes is a heuristic that ignores
// context, so each result is costed again as a term, and has to beat the input.
class Extractor {
 public:
  Extractor(const TermGraph& source, const CostModel& costs);

  // `lambda` itself, unless it is beaten.
  Term cheapest(Term lambda, const Region& body);

  // Whether extraction preferred this node to the others of its class.
  bool has_chosen(ClassId id, const Node& node) const;

 private:
  bool is_as_written(const Anchors& anchors) const;

  const TermGraph& source_;
  const CostModel& costs_;
  Selection selection_;
  ClassIndex index_;
  Refinement refinement_;
  Planner planner_;
};

}  // namespace rewrite::egraph
