#include "egraph/core/selection.hpp"

#include <queue>
#include <vector>

#include "egraph/core/use_lists.hpp"

namespace rewrite::egraph {
namespace {

// A member whose operands have been chosen, and the share of its cost that a user of its class would pay.
// Among equals the oldest wins, which is the one that the input had.
struct Offer {
  double share = Price::forbidden;
  std::uint32_t member = 0;

  friend auto operator<=>(const Offer&, const Offer&) = default;
};

// The cost of a tree can double with each level of sharing.
constexpr double greatest_share = 1e300;

}  // namespace

// Knuth's generalisation of Dijkstra's algorithm: take the best offer, and settle its class.
Selection::Selection(const EGraph& graph, std::span<const Price> prices, std::span<const std::uint32_t> users,
                     std::span<const ClassId> roots)
    : prices_(prices), choices_(graph.id_count()) {
  const std::span<const Member> members = graph.members();
  const UseLists uses(members, graph.id_count());
  LargeVector<Offer> best(graph.id_count());
  best[no_class].share = 0;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers;

  const auto consider = [&](std::uint32_t index) {
    const auto& [node, owner, stamp] = members[index];
    if (has(owner) || !has(node.first) || !has(node.second)) return;
    if (prices[node.op].cost == Price::forbidden) return;
    const double total = cost_of(node) + best[node.first].share + best[node.second].share;
    const double sharers = owner < users.size() ? std::max<std::uint32_t>(users[owner], 1) : 1;
    const Offer offer{std::min(total / sharers, greatest_share), index};
    if (offer < best[owner]) offers.push(best[owner] = offer);
  };
  for (std::uint32_t index = 0; index < members.size(); ++index) {
    if (members[index].node.first == no_class) consider(index);
  }

  const bool wants_all = roots.empty();
  for (double rank = 1; !offers.empty() && (wants_all || !roots.empty());) {
    const auto& [node, owner, stamp] = members[offers.top().member];
    offers.pop();
    if (has(owner)) continue;
    choices_[owner] = {node, depth_of(node), rank++};
    uses.for_each(owner, consider);
    while (!roots.empty() && has(roots.front())) roots = roots.subspan(1);
  }
}

}  // namespace rewrite::egraph
