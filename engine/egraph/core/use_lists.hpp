#pragma once

#include <limits>
#include <span>
#include <utility>

#include "egraph/core/egraph.hpp"

namespace rewrite::egraph {

// For each class, the members that have it as an operand. The e-graph does not keep these up; they are
// linked in one pass by whoever needs them.
class UseLists {
 public:
  UseLists(std::span<const Member> members, std::size_t id_count)
      : heads_(id_count, end), next_(members.size() * 3, end) {
    for (auto user = static_cast<Use>(members.size()); user-- > 0;) {
      link(user * 3 + 2, members[user].node.third);
      link(user * 3 + 1, members[user].node.second);
      link(user * 3, members[user].node.first);
    }
  }

  // Calls `visit` with the index of the member, once for each use.
  template <class Visit>
  void for_each(ClassId id, const Visit& visit) const {
    for (Use use = heads_[id]; use != end; use = next_[use]) visit(use / 3);
  }

  void move(ClassId from, ClassId to) {
    for (Use use = std::exchange(heads_[from], end); use != end;) {
      const Use following = next_[use];
      link(use, to);
      use = following;
    }
  }

 private:
  using Use = std::uint32_t;  // three times the index of a member, plus which operand it is
  static constexpr Use end = std::numeric_limits<Use>::max();

  void link(Use use, ClassId id) {
    if (id != no_class) next_[use] = std::exchange(heads_[id], use);
  }

  LargeVector<Use> heads_;
  LargeVector<Use> next_;
};

}  // namespace rewrite::egraph
