#pragma once

#include <functional>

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

  // Of any node with this operator, its operands aside. Prices has the last word on each one.
  Cost of_node(Term term) const;
  // Whether the table prices it, which nothing overrides.
  bool is_listed(Term term) const;

 private:
  const CostTable& table_;
};

// Of a definition as it is written: what a let shares counts once, and what is repeated counts again.
Cost cost_of_definition(Term lambda, const std::function<Price(Term)>& of_node);

}  // namespace rewrite::egraph
