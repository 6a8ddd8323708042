#pragma once

#include <algorithm>
#include <cstdint>

#include "support/slice.hpp"

namespace rewrite::egraph {

using ClassId = std::uint32_t;
using Operator = std::uint32_t;
// The number of rebuilds that had been done when a node was added or last changed.
using Stamp = std::uint32_t;

// Note [Two operands]
// Every node has exactly two operands, so that nodes are fixed-size records and no inner loop asks for an
// arity. An operand that is not needed is `no_class`. More than two are packed into `pair` nodes:
//   (f)  is  f(-, -)      (f a)  is  f(a, -)      (f a b c)  is  f(a, pair(b, c))
// Pairs merge by congruence alone, so the class of a pair holds one node. They are left out of all counts.
constexpr ClassId no_class = 0;
constexpr Operator no_operator = 0;
constexpr Operator pair_operator = 1;
constexpr Operator first_free_operator = 2;

struct Node {
  Operator op = no_operator;
  ClassId first = no_class;
  ClassId second = no_class;

  friend bool operator==(const Node&, const Node&) = default;
};

// The node for an operator and any number of operands. `add` makes a pair and returns its id.
template <class Add>
Node pack(Operator op, Slice<ClassId> operands, const Add& add) {
  const auto half = [&](Slice<ClassId> part) -> ClassId {
    if (part.empty()) return no_class;
    return part.size() == 1 ? part[0] : add(pack(pair_operator, part, add));
  };
  const std::size_t middle =
      op == pair_operator ? operands.size() / 2 : std::min<std::size_t>(operands.size(), 1);
  return {op, half(operands.first(middle)), half(operands.subspan(middle))};
}

// Undoes pack(): calls `visit` on each of the `arity` operands. `pair_of` gives the node of a pair's class.
template <class PairOf, class Visit>
void unpack(const Node& node, std::size_t arity, const PairOf& pair_of, const Visit& visit) {
  const auto half = [&](ClassId id, std::size_t count) {
    if (count == 1) visit(id);
    if (count > 1) unpack(pair_of(id), count, pair_of, visit);
  };
  const std::size_t middle = node.op == pair_operator ? arity / 2 : std::min<std::size_t>(arity, 1);
  half(node.first, middle);
  half(node.second, arity - middle);
}

}  // namespace rewrite::egraph
