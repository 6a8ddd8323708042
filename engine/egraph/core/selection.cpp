#include "egraph/core/selection.hpp"

#include <queue>
#include <utility>
#include <vector>

#include "egraph/core/use_lists.hpp"

namespace rewrite::egraph {
namespace {

// The cost of a tree can double with each level of sharing.
constexpr Cost greatest_share = Cost{1} << 122U;
constexpr Cost unknown_share = greatest_share * 4;
constexpr int max_rounds = 8;

}  // namespace

class Selection::Search {
 public:
  // A member, and the share of its cost that a user of its class would pay. Among equals the oldest wins,
  // which is the one that the input had.
  struct Offer {
    Cost share = unknown_share;
    std::uint32_t member = 0;
    Depth depth = 0;
    bool is_visited = false;

    friend auto operator<=>(const Offer&, const Offer&) = default;
  };

  Search(Selection& selection, std::span<const Member> members, std::span<const std::uint32_t> users)
      : selection_(selection), members_(members), users_(users), best_(selection.id_count()) {
    best_[no_class] = {.share = 0, .is_visited = true};
  }

  // Bellman and Ford's algorithm. Members mostly come after their operands, so it mostly takes two or
  // three passes through memory. It fails if it takes many, or if the shares make a cycle look cheap.
  bool by_sweeping() {
    for (int sweep = 0; sweep < max_rounds; ++sweep) {
      bool has_changed = false;
      for (std::uint32_t member = 0; member < members_.size(); ++member) {
        const Offer offer = offer_of(member);
        Offer& best = best_[members_[member].owner];
        if (offer.share >= best.share) continue;
        best = offer;
        has_changed = true;
      }
      if (!has_changed) return accept_all();
    }
    return false;
  }

  // Knuth's generalisation of Dijkstra's algorithm: take the best offer, and settle its class.
  void by_settling() {
    const UseLists uses(members_, best_.size());
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers;
    const auto consider = [&](std::uint32_t member) {
      const auto& [node, owner, stamp] = members_[member];
      const auto is_chosen = [&](ClassId id) { return selection_.has(id); };
      if (is_chosen(owner) || !std::ranges::all_of(node.operands(), is_chosen)) return;
      const Offer offer = offer_of(member);
      if (offer.share != unknown_share && offer < best_[owner]) offers.push(best_[owner] = offer);
    };
    for (std::uint32_t member = 0; member < members_.size(); ++member) {
      if (members_[member].node.first == no_class) consider(member);
    }
    while (!offers.empty()) {
      const ClassId owner = members_[offers.top().member].owner;
      offers.pop();
      if (selection_.has(owner)) continue;
      choose(owner);
      uses.for_each(owner, consider);
    }
  }

 private:
  Offer offer_of(std::uint32_t member) const {
    const auto& [node, owner, stamp] = members_[member];
    const Price& price = selection_.prices_[node.op];
    const Offer& first = best_[node.first];
    const Offer& second = best_[node.second];
    const Offer& third = best_[node.third];
    const Depth depth = price.depth_above(first.depth, second.depth, third.depth);
    const Cost total =
        weighted(selection_.prices_.of(node), depth) + first.share + second.share + third.share;
    if (total >= unknown_share) return {};
    const bool is_shared = owner < users_.size() && users_[owner] > 1;
    return {std::min(is_shared ? total / users_[owner] : total, greatest_share), member, depth};
  }

  bool accept_all() {
    for (ClassId id = 0; id < best_.size(); ++id) {
      if (best_[id].share != unknown_share && !accept(id)) return false;
    }
    return true;
  }

  bool accept(ClassId id) {
    if (std::exchange(best_[id].is_visited, true)) return selection_.has(id);
    const Node& node = members_[best_[id].member].node;
    if (!accept(node.first) || !accept(node.second) || !accept(node.third)) return false;
    choose(id);
    return true;
  }

  void choose(ClassId id) {
    selection_[id] = {members_[best_[id].member].node, best_[id].depth, static_cast<float>(best_[id].share),
                      ++rank_};
  }

  Selection& selection_;
  std::span<const Member> members_;
  std::span<const std::uint32_t> users_;
  LargeVector<Offer> best_;
  double rank_ = 0;
};

Selection::Selection(std::span<const Member> members, std::size_t id_count, const Prices& prices,
                     std::span<const std::uint32_t> users)
    : prices_(prices), choices_(id_count) {
  if (Search(*this, members, users).by_sweeping()) return;
  std::ranges::fill(choices_, Choice());
  Search(*this, members, users).by_settling();
}

}  // namespace rewrite::egraph
