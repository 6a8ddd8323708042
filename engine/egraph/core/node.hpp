#pragma once

#include <array>
#include <cstdint>

#include "support/hash.hpp"
#include "support/slice.hpp"

namespace rewrite::egraph {

using ClassId = std::uint32_t;
using Operator = std::uint32_t;
// The number of rebuilds that had been done when a node was added or last changed.
using Stamp = std::uint32_t;

// Note [Three operands]
// Every node has exactly three operands, as an `if` has, so that nodes are fixed-size records and no inner
// loop asks for an arity. An operand that is not needed is `no_class`. Further ones are packed into `pair`
// nodes:
//   (f a)  is  f(a, -, -)      (f a b c d)  is  f(a, b, pair(c, d))
// Pairs merge by congruence alone, so the class of a pair holds one node. They are left out of all counts.
constexpr ClassId no_class = 0;
constexpr Operator no_operator = 0;
constexpr Operator pair_operator = 1;
constexpr Operator first_free_operator = 2;

struct Node {
  Operator op = no_operator;
  ClassId first = no_class;
  ClassId second = no_class;
  ClassId third = no_class;

  std::array<ClassId, 3> operands() const { return {first, second, third}; }
  // With `change` applied to each operand, in order.
  template <class Change>
  Node mapped(const Change& change) const {
    return {op, change(first), change(second), change(third)};
  }

  friend auto operator<=>(const Node&, const Node&) = default;
  friend std::size_t hash_value(const Node& node) {
    return mix(mix(node.op, std::uint64_t{node.first} << 32U | node.second), node.third);
  }
};

// The node for an operator and any number of operands. `add` makes a pair and returns its id.
template <class Add>
Node pack(Operator op, Slice<ClassId> operands, const Add& add) {
  const auto all = [&](Slice<ClassId> part) -> ClassId {
    return part.size() == 1 ? part[0] : add(pack(pair_operator, part, add));
  };
  const std::size_t count = operands.size();
  if (op == pair_operator) return {op, all(operands.first(count / 2)), all(operands.subspan(count / 2))};
  return {op, count > 0 ? operands[0] : no_class, count > 1 ? operands[1] : no_class,
          count > 2 ? all(operands.subspan(2)) : no_class};
}

// Undoes pack(): calls `visit` on each of the `arity` operands. `pair_of` gives the node of a pair's class.
template <class PairOf, class Visit>
void unpack(const Node& node, std::size_t arity, const PairOf& pair_of, const Visit& visit) {
  const auto all = [&](ClassId id, std::size_t count) {
    count == 1 ? void(visit(id)) : unpack(pair_of(id), count, pair_of, visit);
  };
  if (node.op == pair_operator) {
    all(node.first, arity / 2);
    all(node.second, arity - arity / 2);
    return;
  }
  if (arity > 0) visit(node.first);
  if (arity > 1) visit(node.second);
  if (arity > 2) all(node.third, arity - 2);
}

}  // namespace rewrite::egraph
