#include "egraph/core/refinement.hpp"

namespace rewrite::egraph {
namespace {

constexpr int max_passes = 4;
// Bounds a trial, so that a pass is linear in the size of the e-graph.
constexpr std::int64_t steps_per_trial = 128;
// Sharing may pay only from its second user on: s(tx) costs what (st)x does, until s(ty) can follow.
// So each piece of work bears a surcharge, which falls with the demand for it and never outweighs a cost.
std::int64_t surcharge(Cost cost, std::int32_t demand) {
  return static_cast<std::int64_t>(std::min(cost, 100 * unit_cost)) / 1000 / (1 + demand);
}

}  // namespace

void Refinement::improve(ClassId root) {
  bool improved = true;
  for (int pass = 0; pass < max_passes && improved; ++pass) {
    improved = false;
    std::vector<ClassId> in_use;
    collect(root, in_use);
    count_demand(in_use, 1);
    std::vector<ClassId> touched = in_use;
    for (const ClassId id : in_use) {
      for (const ClassIndex::Entry& entry : candidates(id)) {
        if (users_[id] == 0 || !try_node(id, entry.node)) continue;
        improved = true;
        for (const auto& [changed, change] : changes_) touched.push_back(changed);
      }
    }
    count_demand(in_use, -1);
    for (const ClassId id : touched) users_[id] = 0;
  }
}

std::span<const ClassIndex::Entry> Refinement::candidates(ClassId id) {
  const std::span<const ClassIndex::Entry> all = index_.entries(id);
  if (all.size() <= breadth_) return all;
  const auto [known, is_new] = shortlists_.try_emplace(id);
  std::vector<ClassIndex::Entry>& shortlist = known->second;
  if (!is_new) return shortlist;
  std::vector<std::pair<float, std::size_t>> ranked;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Node& node = all[i].node;
    if (std::ranges::count(node.operands(), id) > 0) continue;
    auto share = static_cast<float>(selection_.cost_of(node));
    for (const ClassId operand : node.operands()) share += selection_[operand].share;
    ranked.emplace_back(share, i);
  }
  const std::span cheapest = std::span(ranked).first(std::min(breadth_, ranked.size()));
  std::ranges::partial_sort(ranked, ranked.begin() + std::ssize(cheapest));
  for (const auto& [share, i] : cheapest) shortlist.push_back(all[i]);
  return shortlist;
}

// Counts the users of every class below `id`, and lists those classes, operands first.
void Refinement::collect(ClassId id, std::vector<ClassId>& in_use) {
  if (id == no_class || users_[id]++ != 0) return;
  for (const ClassId operand : selection_[id].node.operands()) collect(operand, in_use);
  in_use.push_back(id);
}

void Refinement::count_demand(const std::vector<ClassId>& in_use, int change) {
  for (const ClassId id : in_use) {
    for (const ClassIndex::Entry& entry : candidates(id)) {
      for (const ClassId operand : entry.node.operands()) {
        if (operand != no_class) demand_[operand] += change;
      }
    }
  }
}

bool Refinement::try_node(ClassId id, const Node& node) {
  const Node old = selection_[id].node;
  if (node == old) return false;
  changes_.clear();
  steps_left_ = steps_per_trial;
  // The new operands are taken before the old are let go, so what both need is not walked at all.
  Cost gain = selection_.cost_of(old) - selection_.cost_of(node);
  for (const ClassId operand : node.operands()) gain -= count_use(operand, 1);
  for (const ClassId operand : old.operands()) gain += count_use(operand, -1);

  if (gain > 0 && steps_left_ > 0 && selection_.depth_of(node) <= selection_[id].depth &&
      std::ranges::all_of(node.operands(), [&](ClassId operand) { return rank_below(operand, id); })) {
    selection_[id].node = node;
    return true;
  }
  for (const auto& [changed, change] : changes_) users_[changed] -= change;
  return false;
}

// Adds or removes a user, and returns the cost of the work that thereby starts or stops being needed.
Cost Refinement::count_use(ClassId id, int change) {
  if (id == no_class || --steps_left_ <= 0) return 0;
  const bool was_needed = users_[id] != 0;
  users_[id] += change;
  changes_.emplace_back(id, change);
  if (was_needed == (users_[id] != 0)) return 0;
  const Node& node = selection_[id].node;
  Cost total = selection_.cost_of(node);
  total += surcharge(total, demand_[id]);
  for (const ClassId operand : node.operands()) total += count_use(operand, change);
  return total;
}

// Lowers the rank of a class and of what it needs below that of `user`. That fails if it needs `user`.
bool Refinement::rank_below(ClassId id, ClassId user) {
  Selection::Choice& choice = selection_[id];
  const double ceiling = selection_[user].rank;
  if (choice.rank < ceiling) return true;
  if (id == user || --steps_left_ <= 0) return false;
  double floor = 0;
  for (const ClassId operand : choice.node.operands()) {
    if (!rank_below(operand, user)) return false;
    floor = std::max(floor, selection_[operand].rank);
  }
  const double between = (floor + ceiling) / 2;
  if (between <= floor || between >= ceiling) return false;
  choice.rank = between;
  return true;
}

}  // namespace rewrite::egraph
