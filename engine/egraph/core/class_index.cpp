#include "egraph/core/class_index.hpp"

#include <algorithm>

namespace rewrite::egraph {
namespace {

// Growing in place would copy contents that are about to be overwritten.
template <class T>
void start_afresh(LargeVector<T>& items, std::size_t size) {
  items.clear();
  if (size > items.capacity()) {
    items = LargeVector<T>();
    items.reserve(size * 2);
  }
  items.resize(size);
}

}  // namespace

void ClassIndex::build(const EGraph& graph, bool by_first, bool by_second) {
  group(graph);
  if (by_first) {
    sort_classes<Order::First>(entries_);
  } else {
    sort_classes<Order::Any>(entries_);
  }
  if (by_second) {
    by_second_ = entries_;
    sort_classes<Order::Second>(by_second_);
  }
}

// A counting sort by class.
void ClassIndex::group(const EGraph& graph) {
  start_afresh(classes_, graph.id_count());
  start_afresh(entries_, graph.members().size());
  for (const Member& member : graph.members()) ++classes_[member.owner].end;
  std::uint32_t total = 0;
  for (Class& each : classes_) {
    each.begin = total;
    total += each.end;
    each.end = each.begin;
  }
  for (const Member& member : graph.members()) {
    Class& owner = classes_[member.owner];
    entries_[owner.end++] = {member.node, member.stamp};
    owner.operators |= bit(member.node.op);
    owner.newest = std::max(owner.newest, member.stamp);
  }
}

template <ClassIndex::Order order>
void ClassIndex::sort_classes(LargeVector<Entry>& entries) const {
  const auto key = [](const Entry& entry) { return sort_key(entry.node, order); };
  for (const Class& each : classes_) {
    if (each.end - each.begin < 2) continue;
    const std::span range(entries.data() + each.begin, entries.data() + each.end);
    if (!std::ranges::is_sorted(range, {}, key)) std::ranges::sort(range, {}, key);
  }
}

}  // namespace rewrite::egraph
