#pragma once

#include "egraph/core/price.hpp"
#include "front/function_table.hpp"
#include "ir/term.hpp"

namespace rewrite::egraph {

// The depth of the regions of a term that stands at `depth`. See Note [Loop weights].
Depth depth_inside(Term term, Depth depth);

class CostModel {
 public:
  // `table` comes before a function's own `:cost`.
  explicit CostModel(const CostTable& table) : table_(table) {}

  // Of one node, its operands aside.
  Cost of_node(Term term) const;
  // Of a definition as it is written: what a let shares counts once, and what is repeated counts again.
  Cost of_definition(Term lambda) const;

 private:
  const CostTable& table_;
};

}  // namespace rewrite::egraph
