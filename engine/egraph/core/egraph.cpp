#include "egraph/core/egraph.hpp"

#include <array>

#include "egraph/core/use_lists.hpp"

namespace rewrite::egraph {
namespace {

// How many table slots are being fetched at a time.
constexpr std::size_t lookahead = 32;
// A sweep costs little, but may carry a merge only one level up. Deep terms need the lists of uses.
constexpr int max_sweeps = 12;

bool is_dropped(const Member& member) { return member.node.op == no_operator; }

}  // namespace

EGraph::EGraph() {
  classes_.make();  // no_class
  table_.reset(0);
}

ClassId EGraph::add(Operator op, Slice<ClassId> operands) {
  return add(pack(op, operands, [&](const Node& pair) { return add(pair); }));
}

void EGraph::rebuild() {
  if (repaired_merges_ != merges_) {
    for (int sweep = 0; sweep < max_sweeps && repaired_merges_ != merges_; ++sweep) repair_by_sweeping();
    if (repaired_merges_ != merges_) repair_by_following_uses();
    compact();
  }
  for (Node& node : subsumed_) node = canonical(node);
  std::ranges::sort(subsumed_);
  subsumed_.erase(std::ranges::unique(subsumed_).begin(), subsumed_.end());
  ++now_;
}

// The keys that repairs have left behind are not carried over.
void EGraph::refill_table() {
  table_.reset(members_.size());
  for (std::size_t index = 0; index < members_.size(); ++index) {
    if (index + lookahead < members_.size()) table_.prefetch(members_[index + lookahead].node);
    const Member& member = members_[index];
    if (!is_dropped(member)) table_.fill(table_.slot_for(member.node), member.node, member.owner);
  }
}

// Brings a stale node up to date. If it then equals another it is dropped, and their classes merge.
// Returns the class that thereby stopped leading, if any.
ClassId EGraph::repair(Member& member) {
  make_room(1);
  const Node node = canonical(member.node);
  NodeTable::Slot& slot = table_.slot_for(node);
  if (slot.is_empty()) {
    member = {node, find(member.owner), now_};
    table_.fill(slot, node, member.owner);
    return no_class;
  }
  pairs_ -= node.op == pair_operator ? 1 : 0;
  member.node = Node();
  const ClassId absorbed = unite(slot.owner, member.owner);
  if (history_ && absorbed != no_class) history_->blame_congruence(node);
  return absorbed;
}

void EGraph::repair_by_sweeping() {
  repaired_merges_ = merges_;
  std::array<Member*, lookahead> stale{};
  for (auto next = members_.begin(); next != members_.end();) {
    std::size_t count = 0;
    for (; next != members_.end() && count < stale.size(); ++next) {
      if (!is_stale(next->node)) continue;
      table_.prefetch(canonical(next->node));
      stale[count++] = &*next;
    }
    for (Member* member : std::span(stale).first(count)) repair(*member);
  }
}

void EGraph::repair_by_following_uses() {
  UseLists uses(members_, id_count());
  std::vector<ClassId> absorbed;
  for (ClassId id = 0; id < id_count(); ++id) {
    if (!classes_.leads(id)) absorbed.push_back(id);
  }
  for (std::size_t next = 0; next < absorbed.size(); ++next) {
    const ClassId id = absorbed[next];
    const ClassId leader = find(id);
    uses.for_each(id, [&](std::size_t user) {
      if (!is_stale(members_[user].node)) return;
      if (const ClassId further = repair(members_[user]); further != no_class) absorbed.push_back(further);
    });
    uses.move(id, leader);
  }
  repaired_merges_ = merges_;
}

// Closes the gaps that dropped nodes left, and moves each node to the leader of its class.
void EGraph::compact() {
  std::erase_if(members_, is_dropped);
  const bool mostly_stale = table_.used() > members_.size() * 2;
  for (Member& member : members_) {
    if (classes_.leads(member.owner)) continue;
    member.owner = find(member.owner);
    member.stamp = now_;
    if (!mostly_stale) table_.slot_for(member.node).owner = member.owner;
  }
  if (mostly_stale) refill_table();
}

}  // namespace rewrite::egraph
