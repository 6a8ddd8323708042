#include "egraph/vocabulary.hpp"

namespace rewrite::egraph {

Vocabulary::Vocabulary(const CostModel& costs)
    : costs_(costs), meanings_(first_free_operator), prices_(first_free_operator) {}

Operator Vocabulary::shared(Term term, Depth depth) {
  // An operator determines the types of its operands, so that flat rules need not check any.
  const Type type = term.is(Kind::Get) ? term[0].type() : term.type();
  const Key key{term.kind(), type, term.node().bits, term.node().number, term.operands().size()};
  const auto [entry, is_new] = shared_.try_emplace(key);
  if (is_new) entry->second = add({term}, {.cost = costs_.of_node(term), .least_depth = depth});
  return entry->second;
}

Operator Vocabulary::unique(Term term, std::vector<Anchors> regions, Depth depth) {
  const bool is_fixed = !term.is_pure() || has_any(term.latent(), impure_traits);
  const Depth least_depth = is_fixed ? depth : 0;
  return add({term, std::move(regions), is_fixed}, {costs_.of_node(term), least_depth, depth});
}

Operator Vocabulary::replacement() { return add({}, {}); }

Operator Vocabulary::add(Meaning meaning, Price price) {
  meanings_.push_back(std::move(meaning));
  prices_.push_back(price);
  return static_cast<Operator>(meanings_.size() - 1);
}

}  // namespace rewrite::egraph
