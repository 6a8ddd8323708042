#pragma once

#include <algorithm>
#include <bit>

#include "egraph/core/node.hpp"
#include "support/large_vector.hpp"

namespace rewrite::egraph {

// The hash-cons: from a node to its class, by linear probing. The key lies in the slot, so a lookup
// touches one cache line or two, which can be fetched ahead of time. The table never grows by itself and
// nothing is erased from it; its owner starts it afresh when it is full.
class NodeTable {
 public:
  struct Slot {
    Node node;
    ClassId owner = no_class;

    bool is_empty() const { return node.op == no_operator; }
  };

  // Empties the table, and leaves it room for more than `count` nodes.
  void reset(std::size_t count) {
    const std::size_t capacity = std::bit_ceil(std::max<std::size_t>(count * 2, 64));
    if (capacity != slots_.size()) slots_ = LargeVector<Slot>();
    slots_.assign(capacity, Slot());
    mask_ = capacity - 1;
    used_ = 0;
  }

  std::size_t used() const { return used_; }
  bool has_room_for(std::size_t count) const { return (used_ + count) * 10 <= mask_ * 7; }

  // Left as a function, GCC finds that it has no effect and drops its calls.
  [[gnu::always_inline]] void prefetch(const Node& node) const {
    const std::size_t index = home(node);
    __builtin_prefetch(&slots_[index]);
    __builtin_prefetch(&slots_[(index + 1) & mask_].owner);
  }

  // The slot that holds the node, or the empty one where it belongs.
  Slot& slot_for(const Node& node) {
    std::size_t index = home(node);
    while (slots_[index].node != node && !slots_[index].is_empty()) index = (index + 1) & mask_;
    return slots_[index];
  }

  void fill(Slot& empty, const Node& node, ClassId owner) {
    empty = {node, owner};
    ++used_;
  }

 private:
  std::size_t home(const Node& node) const {
    const std::uint64_t operands = (std::uint64_t{node.first} << 32U | node.second) * 0x9E3779B97F4A7C15ULL;
    const std::uint64_t rest = std::uint64_t{node.third} << 20U ^ node.op;
    return ((operands ^ (operands >> 32U) ^ rest) * 0xD6E8FEB86659FD93ULL >> 32U) & mask_;
  }

  LargeVector<Slot> slots_;
  std::size_t mask_ = 0;
  std::size_t used_ = 0;
};

}  // namespace rewrite::egraph
