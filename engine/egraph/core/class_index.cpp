#include "egraph/core/class_index.hpp"

#include <algorithm>

namespace rewrite::egraph {
namespace {

// Growing in place would copy contents that are blank, or about to be overwritten.
template <class T>
void resize_scratch(LargeVector<T>& items, std::size_t size) {
  if (size > items.capacity()) {
    items = LargeVector<T>();
    items.reserve(size * 2);
  }
  items.resize(size);
}

}  // namespace

void ClassIndex::build(std::span<const Member> members, std::size_t id_count, bool by_first, bool by_second) {
  group(members, id_count);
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
void ClassIndex::group(std::span<const Member> members, std::size_t id_count) {
  for (const ClassId id : ids_) classes_[id] = Class();
  ids_.clear();
  resize_scratch(classes_, id_count);
  resize_scratch(entries_, members.size());
  for (const Member& member : members) {
    if (classes_[member.owner].end++ == 0) ids_.push_back(member.owner);
  }
  std::uint32_t total = 0;
  for (const ClassId id : ids_) {
    Class& each = classes_[id];
    each.begin = total;
    total += each.end;
    each.end = each.begin;
  }
  for (const Member& member : members) {
    Class& owner = classes_[member.owner];
    entries_[owner.end++] = {member.node, member.stamp};
    owner.operators |= bit(member.node.op);
    owner.newest = std::max(owner.newest, member.stamp);
  }
}

template <ClassIndex::Order order>
void ClassIndex::sort_classes(LargeVector<Entry>& entries) const {
  const auto key = [](const Entry& entry) { return sort_key(entry.node, order); };
  for (const ClassId id : ids_) {
    const Class& each = classes_[id];
    if (each.end - each.begin < 2) continue;
    const std::span range(entries.data() + each.begin, entries.data() + each.end);
    if (!std::ranges::is_sorted(range, {}, key)) std::ranges::sort(range, {}, key);
  }
}

}  // namespace rewrite::egraph
