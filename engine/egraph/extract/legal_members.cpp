#include "egraph/extract/legal_members.hpp"

#include <algorithm>
#include <queue>

#include "egraph/core/use_lists.hpp"
#include "support/stack.hpp"

namespace rewrite::egraph {
namespace {

// For each class, the fewest illegal nodes in any of its trees, by Knuth's generalisation of Dijkstra's
// algorithm.
class IllegalCounts {
 public:
  IllegalCounts(const EGraph& graph, const std::vector<bool>& is_illegal)
      : graph_(graph), is_illegal_(is_illegal), counts_(graph.id_count(), unknown) {
    const std::span<const Member> members = graph.members();
    const UseLists uses(members, graph.id_count());
    using Offer = std::pair<Count, ClassId>;
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers;
    const auto consider = [&](std::uint32_t index) {
      const Member& member = members[index];
      const Count count = of(member.node);
      if (count != unknown && counts_[member.owner] == unknown) offers.emplace(count, member.owner);
    };
    counts_[no_class] = 0;
    for (std::uint32_t index = 0; index < members.size(); ++index) consider(index);
    while (!offers.empty()) {
      const auto [count, id] = offers.top();
      offers.pop();
      if (counts_[id] != unknown) continue;
      counts_[id] = count;
      uses.for_each(id, consider);
    }
  }

  bool is_least(const Member& member) const { return of(member.node) == counts_[member.owner]; }

 private:
  using Count = std::uint64_t;
  static constexpr Count most = Count{1} << 60U;  // a tree can double with each level of sharing
  static constexpr Count unknown = most * 4;
  static constexpr Count subsumed = Count{1} << 30U;

  Count of(const Node& node) const {
    const Count below = counts_[node.first] + counts_[node.second] + counts_[node.third];
    const Count own = graph_.is_subsumed(node) ? subsumed : is_illegal_[node.op] ? 1 : 0;
    return below >= unknown ? unknown : std::min(below + own, most);
  }

  const EGraph& graph_;
  const std::vector<bool>& is_illegal_;  // by operator
  std::vector<Count> counts_;
};

}  // namespace

std::optional<std::vector<Member>> most_legal_members(const TermGraph& source, const Legality& is_legal) {
  std::vector<bool> is_illegal(source.vocabulary.size());
  for (Operator op = 0; is_legal && op < is_illegal.size(); ++op) {
    const Term term = source.vocabulary[op].term;
    is_illegal[op] = term && !is_legal(term);
  }
  if (std::ranges::count(is_illegal, true) == 0 && !source.graph.has_subsumed()) return std::nullopt;
  const IllegalCounts counts(source.graph, is_illegal);
  std::vector<Member> kept;
  std::ranges::copy_if(source.graph.members(), std::back_inserter(kept),
                       [&](const Member& member) { return counts.is_least(member); });
  return kept;
}

std::size_t count_illegal(Term term, const Legality& is_legal) {
  if (!is_legal) return 0;
  check_stack();
  std::size_t count = is_legal(term) ? 0 : 1;
  for (const Term operand : term.operands()) count += count_illegal(operand, is_legal);
  return count;
}

}  // namespace rewrite::egraph
