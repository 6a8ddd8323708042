#include "egraph/terms/cost.hpp"

#include "ir/function.hpp"

namespace rewrite::egraph {
namespace {

constexpr Cost ordinary_cost = to_cost(1);
constexpr Cost packing_cost = to_cost(0.25);  // tuples seldom outlive the C++ compiler
constexpr Cost call_cost = to_cost(2);
constexpr Cost costly_cost = to_cost(16);

class Tally {
 public:
  explicit Tally(const std::function<Price(Term)>& of_node) : of_node_(of_node) {}

  // Adds up a term that stands at `depth`, and returns the depth to which it can be hoisted.
  Depth add(Term term, Depth depth) {
    if (term.is(Kind::Variable)) {
      const auto found = depths_.find(term);
      return found != depths_.end() ? found->second : 0;
    }
    const std::size_t strict = term.strict_count();
    Depth needed = 0;
    for (const Term operand : term.operands().first(strict)) needed = std::max(needed, add(operand, depth));

    const Depth inside = depth_inside(term, depth);
    for (const Term binder : term.binders()) depths_[binder] = term.is(Kind::Let) ? needed : inside;
    for (const Term region : term.operands().subspan(strict)) needed = std::max(needed, add(region, inside));

    needed = term.is_total() && !term.is_costly() ? std::min(needed, depth) : depth;
    total_ += std::min(weighted(of_node_(term).cost, needed), most - total_);
    return needed;
  }

  Cost total() const { return total_; }

 private:
  static constexpr Cost most = Cost{1} << 126U;

  const std::function<Price(Term)>& of_node_;
  Map<Term, Depth> depths_;
  Cost total_ = 0;
};

}  // namespace

Depth depth_inside(Term term, Depth depth) {
  const bool repeats = term.is(Kind::Lambda) || term.is(Kind::Loop);
  return repeats && depth < max_depth ? depth + 1 : depth;
}

Cost CostModel::of_node(Term term) const {
  if (term.is_atom() || term.is(Kind::Let) || term.is(Kind::Lambda)) return 0;
  if (term.is(Kind::Tuple) || term.is(Kind::Get) || term.is(Kind::Unpack)) return packing_cost;
  if (!term.is(Kind::Call) && !term.is(Kind::Stage)) return ordinary_cost;

  const Function& callee = term.callee();
  if (const long double* listed = table_.find(callee)) return to_cost(*listed);
  if (callee.declaration->cost) return to_cost(*callee.declaration->cost);
  const bool is_opaque = !callee.body && callee.primitive() == Primitive::None;
  if (!is_opaque && has_any(callee.traits, Traits::Costly)) return costly_cost;
  return callee.is_def() ? call_cost : ordinary_cost;
}

bool CostModel::is_listed(Term term) const {
  return (term.is(Kind::Call) || term.is(Kind::Stage)) && table_.find(term.callee()) != nullptr;
}

Cost cost_of_definition(Term lambda, const std::function<Price(Term)>& of_node) {
  Tally tally(of_node);
  tally.add(lambda.body(), 0);
  return tally.total();
}

}  // namespace rewrite::egraph
