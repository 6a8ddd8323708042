#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "egraph/core/egraph.hpp"
#include "egraph/core/use_lists.hpp"

namespace rewrite::egraph {

// One fact about each class. `Fact()` is to know nothing, and facts only ever improve, so what was true of a
// class stays true. An update therefore starts from the nodes that are new, and follows the changes upwards.
template <class Fact>
class Table {
 public:
  // For a class as of the last update.
  const Fact& operator[](ClassId id) const { return facts_[id]; }
  Fact& operator[](ClassId id) { return facts_[id]; }
  std::size_t size() const { return facts_.size(); }
  bool is_kept() const { return !facts_.empty(); }

  // `improve(member, fact)` merges what the member says into the fact of its class, and returns whether that
  // changed it. The members are those of a rebuilt e-graph at `now`. Gives the old classes that changed.
  template <class Improve>
  std::vector<ClassId> update(std::span<const Member> members, std::size_t id_count, Stamp now,
                              const Improve& improve) {
    const std::size_t old_count = facts_.size();
    facts_.resize(id_count);
    std::vector<ClassId> changed;
    std::vector<ClassId> open;  // changed since the nodes that use them were last looked at
    std::vector<bool> is_open(id_count);
    const auto visit = [&](const Member& member) {
      if (!improve(member, facts_[member.owner])) return;
      if (member.owner < old_count) changed.push_back(member.owner);
      if (!is_open[member.owner]) open.push_back(member.owner);
      is_open[member.owner] = true;
    };

    for (const Member& member : members) {
      if (member.stamp >= unseen_) visit(member);
    }
    unseen_ = now;
    for (int sweep = 0; sweep < max_sweeps && !open.empty(); ++sweep) {
      const std::vector<bool> was_open = std::exchange(is_open, std::vector<bool>(id_count));
      open.clear();
      const auto has_changed = [&](ClassId id) { return was_open[id] || is_open[id]; };
      for (const Member& member : members) {
        if (std::ranges::any_of(member.node.operands(), has_changed)) visit(member);
      }
    }
    if (open.empty()) return changed;

    const UseLists uses(members, id_count);
    while (!open.empty()) {
      for (const ClassId id : std::exchange(open, {})) {
        is_open[id] = false;
        uses.for_each(id, [&](std::size_t user) { visit(members[user]); });
      }
    }
    return changed;
  }

 private:
  // A sweep costs little, but may carry a change only one level up. Deep terms need the lists of uses.
  static constexpr int max_sweeps = 6;

  LargeVector<Fact> facts_;
  Stamp unseen_ = 0;
};

}  // namespace rewrite::egraph
