#pragma once

#include <memory>
#include <span>
#include <vector>

#include "egraph/core/history.hpp"
#include "egraph/core/node_table.hpp"
#include "egraph/core/union_find.hpp"

namespace rewrite::egraph {

// A node as the e-graph stores it.
struct Member {
  Node node;
  ClassId owner = no_class;
  Stamp stamp = 0;
};

// Classes of equal nodes. It is three flat arrays: the nodes, a union-find and a hash-cons. There is no
// record per class and no list of parents, so adding and merging cost a few stores.
//
// Note [Deferred rebuilding]
// Merging only notes that two ids are one class. Nodes keep the ids that they were made with until
// rebuild(), which restores both invariants: every id in a node is a leader, and no two nodes are equal.
// Between rebuilds, callers do best to go on using the ids of the last one, as those are the table's keys.
class EGraph {
 public:
  EGraph();

  // The class of the node, which is a new one unless the node is known.
  ClassId add(const Node& node) {
    make_room(1);
    NodeTable::Slot& slot = table_.slot_for(node);
    if (!slot.is_empty()) return slot.owner;
    append(slot, node, classes_.make());
    if (history_) [[unlikely]]
      history_->found(node);
    return slot.owner;
  }
  ClassId add(Operator op, Slice<ClassId> operands);

  // The class of the node, or `no_class`.
  ClassId lookup(const Node& node) { return table_.slot_for(node).owner; }

  // Puts the node in a class, without making a class for it first. Returns whether that was news.
  bool add_to(ClassId owner, const Node& node) {
    make_room(1);
    NodeTable::Slot& slot = table_.slot_for(node);
    if (slot.is_empty()) {
      append(slot, node, owner);
      if (history_) [[unlikely]]
        history_->join(node, owner, find(owner));
      return true;
    }
    if (slot.owner == owner) return false;
    const bool merged = merge(owner, slot.owner);
    slot.owner = std::min(slot.owner, owner);
    return merged;
  }

  // Returns whether the classes were different.
  bool merge(ClassId one, ClassId other) { return unite(one, other) != no_class; }

  // From the next rebuild on, the node is not to be matched or extracted. It still takes part in congruence.
  void subsume(const Node& node) { subsumed_.push_back(node); }
  // Both are for a rebuilt e-graph.
  bool has_subsumed() const { return !subsumed_.empty(); }
  bool is_subsumed(const Node& node) const { return std::ranges::binary_search(subsumed_, node); }

  // To be called before anything is added. See Note [History].
  History& keep_history() { return *(history_ = std::make_unique<History>()); }

  [[gnu::always_inline]] void prefetch(const Node& node) const { table_.prefetch(node); }
  ClassId find(ClassId id) const { return classes_.find(id); }
  Node canonical(const Node& node) const {
    return node.mapped([&](ClassId id) { return find(id); });
  }

  void rebuild();
  // Straight after a rebuild, has the nodes that `is_changed` picks count as changed by it.
  template <class Test>
  void restamp(const Test& is_changed) {
    for (Member& member : members_) {
      if (is_changed(member)) member.stamp = now_ - 1;
    }
  }
  // Keeps only the first `count` members. The others must have added no class, and have operators that will
  // not be used again.
  void take_back(std::size_t count) { members_.resize(count); }
  // Frees the hash-cons, which is made again if a node is added after all.
  void stop_growing() { table_ = NodeTable(); }

  // In the order in which they were added.
  std::span<const Member> members() const { return members_; }
  // One more than the greatest id.
  std::size_t id_count() const { return classes_.size(); }
  // Exact after a rebuild, and too high before.
  std::size_t node_count() const { return members_.size() - pairs_; }
  std::size_t class_count() const { return classes_.size() - 1 - merges_ - pairs_; }
  // What nodes that are added or changed from now on are stamped with.
  Stamp now() const { return now_; }
  // Grows whenever the e-graph learns something.
  std::size_t version() const { return appended_ + merges_; }

 private:
  void make_room(std::size_t count) {
    if (!table_.has_room_for(count)) refill_table();
  }
  void append(NodeTable::Slot& slot, const Node& node, ClassId owner) {
    table_.fill(slot, node, owner);
    members_.push_back({node, owner, now_});
    pairs_ += node.op == pair_operator ? 1 : 0;
    ++appended_;
  }

  // Gives the leader that stopped being one, if any.
  ClassId unite(ClassId one, ClassId other) {
    const ClassId absorbed = classes_.unite(one, other);
    if (absorbed == no_class) return no_class;
    ++merges_;
    if (history_) [[unlikely]]
      history_->merge(one, other, absorbed, find(one));
    return absorbed;
  }

  void refill_table();
  bool is_stale(const Node& node) const {
    return !classes_.leads(node.first) || !classes_.leads(node.second) || !classes_.leads(node.third);
  }
  ClassId repair(Member& member);
  void repair_by_sweeping();
  void repair_by_following_uses();
  void compact();

  LargeVector<Member> members_;
  UnionFind classes_;
  NodeTable table_;
  std::vector<Node> subsumed_;  // sorted by each rebuild
  std::unique_ptr<History> history_;
  Stamp now_ = 0;
  std::size_t pairs_ = 0;
  std::size_t appended_ = 0;
  std::size_t merges_ = 0;
  std::size_t repaired_merges_ = 0;  // how many of the merges the nodes are known to reflect
};

}  // namespace rewrite::egraph
