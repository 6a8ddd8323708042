#pragma once

#include <span>

#include "egraph/core/egraph.hpp"

namespace rewrite::egraph {

// The nodes of a rebuilt e-graph, grouped by class and sorted by operator. It is a copy, so the e-graph
// may take in the results of matches while the search for more goes on.
class ClassIndex {
 public:
  // What the nodes of one class and operator are sorted by.
  enum class Order : std::uint8_t { Any, First, Second };

  struct Entry {
    Node node;
    Stamp stamp = 0;
  };

  struct Class {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t operators = 0;  // the union of their bit()s
    Stamp newest = 0;
  };

  static std::uint32_t bit(Operator op) { return 1U << (op % 32); }
  static std::uint64_t sort_key(Operator op, ClassId operand) { return std::uint64_t{op} << 32U | operand; }
  static std::uint64_t sort_key(const Node& node, Order order) {
    if (order == Order::Any) return sort_key(node.op, no_class);
    return sort_key(node.op, order == Order::First ? node.first : node.second);
  }

  // Only the orders that are asked for here may be asked of entries().
  void build(std::span<const Member> members, std::size_t id_count, bool by_first = false,
             bool by_second = false);

  // The classes that have entries, oldest node first.
  std::span<const ClassId> ids() const { return ids_; }
  const Class& operator[](ClassId id) const { return classes_[id]; }
  // Empty unless the id is a leader.
  std::span<const Entry> entries(ClassId id, Order order = Order::Any) const {
    const Entry* all = order == Order::Second ? by_second_.data() : entries_.data();
    return {all + classes_[id].begin, all + classes_[id].end};
  }

 private:
  void group(std::span<const Member> members, std::size_t id_count);
  template <Order order>
  void sort_classes(LargeVector<Entry>& entries) const;

  LargeVector<ClassId> ids_;
  LargeVector<Class> classes_;
  LargeVector<Entry> entries_;
  LargeVector<Entry> by_second_;
};

}  // namespace rewrite::egraph
