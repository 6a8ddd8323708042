#include "egraph/extract/variants.hpp"

#include <algorithm>

#include "support/stack.hpp"

namespace rewrite::egraph {
namespace {

constexpr Total greatest_tree = Total{1} << 120U;  // a tree can double with each level of sharing
constexpr std::size_t spare_nodes = 50'000;

}  // namespace

void Variants::forget() {
  variants_.clear();
  reset_table(rankings_);
}

std::vector<ClassId> Variants::cheapest(ClassId id, std::size_t count) {
  std::vector<std::pair<Total, ClassId>> pool;
  std::size_t nodes = 0;
  while ((pool.size() < count || nodes < spare_nodes) && has_rank(id, pool.size())) {
    const ClassId term = ranking_of(id).found[pool.size()].first;
    Set<ClassId> seen;
    pool.emplace_back(shared_cost(term, seen), term);
    if (pool.size() > count) nodes += seen.size();
  }
  std::ranges::sort(pool);
  std::vector<ClassId> terms(pool.size());
  std::ranges::transform(pool, terms.begin(), [](const auto& each) { return each.second; });
  return terms;
}

Total Variants::shared_cost(ClassId id, Set<ClassId>& seen) const {
  if (id == no_class || !seen.insert(id).second) return 0;
  check_stack();
  Total total = selection_.cost_of(member_for(node_of(id)));
  for (const ClassId operand : node_of(id).operands()) total += shared_cost(operand, seen);
  return total;
}

Variants::Ranking& Variants::ranking_of(ClassId id) {
  if (const auto known = rankings_.find(id); known != rankings_.end()) return *known->second;
  check_stack();
  auto ranking = std::make_unique<Ranking>();
  ranking->found.emplace_back(id, candidate(selection_[id].node, {}));
  return *(rankings_[id] = std::move(ranking));
}

Variants::Candidate Variants::candidate(const Node& member, std::array<std::uint32_t, 3> ranks) {
  Total cost = selection_.cost_of(member);
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    if (const ClassId operand = member.operands()[i]; operand != no_class)
      cost += ranking_of(operand).found[ranks[i]].second.cost;
  }
  return {std::min(cost, greatest_tree), ranks, member};
}

// Round a cycle it comes back only for the successor of a part of the latest term, which has been found.
bool Variants::has_rank(ClassId id, std::size_t rank) {
  Ranking& ranking = ranking_of(id);
  if (rank < ranking.found.size()) return true;
  check_stack();
  if (ranking.followed == 0) {
    for (const auto& [member, stamp] : index_.entries(id)) {
      const auto has_term = [&](ClassId operand) { return selection_.has(operand); };
      if (member != selection_[id].node && std::ranges::all_of(member.operands(), has_term))
        ranking.candidates.push(candidate(member, {}));
    }
  }
  if (std::exchange(ranking.followed, ranking.found.size()) < ranking.found.size()) {
    const Candidate latest = ranking.found.back().second;
    // No operand moves on once a later one has, so each candidate comes about in one way.
    for (std::size_t i = latest.ranks.size(); i-- > 0;) {
      std::array<std::uint32_t, 3> ranks = latest.ranks;
      const ClassId operand = latest.member.operands()[i];
      if (operand != no_class && has_rank(operand, ++ranks[i]))
        ranking.candidates.push(candidate(latest.member, ranks));
      if (latest.ranks[i] != 0) break;
    }
  }
  if (ranking.candidates.empty()) return false;
  const Candidate next = ranking.candidates.top();
  ranking.candidates.pop();
  const std::uint32_t* ranks = next.ranks.data();
  const Node node = next.member.mapped([&](ClassId operand) {
    return operand != no_class ? ranking_of(operand).found[*ranks++].first : no_class;
  });
  ranking.found.emplace_back(static_cast<ClassId>(id_count()), next);
  variants_.push_back({id, node});
  return true;
}

}  // namespace rewrite::egraph
