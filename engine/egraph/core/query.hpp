#pragma once

#include <algorithm>
#include <vector>

#include "egraph/core/node.hpp"
#include "egraph/core/union_find.hpp"
#include "support/containers.hpp"

namespace rewrite::egraph {

// Stands for a class that a match will supply. Slot 0 is always `no_class`.
using Slot = std::uint32_t;

// A first-order pattern, as nodes whose classes and operands are slots:
//   (f x (g x))   is   1 = f(2, 3, 0), 3 = g(2, 0, 0)
struct Query {
  static constexpr Slot root = 1;

  struct Atom {
    Slot owner;
    Node node;
  };

  Slot new_slot() { return slots++; }

  void add(Slot owner, Operator op, Slice<Slot> operands) {
    const auto first = std::ssize(atoms);
    const Node node = pack(
        op, operands, [&](const Node& pair) { return atoms.emplace_back(Atom{new_slot(), pair}).owner; });
    atoms.push_back({owner, node});
    std::reverse(atoms.begin() + first, atoms.end());
  }

  // For each slot, the first of those that `equal` ties it to.
  std::vector<Slot> leaders() const {
    UnionFind tied;
    std::vector<Slot> all(slots);
    for (Slot& slot : all) slot = tied.make();
    for (const auto& [one, other] : equal) tied.unite(one, other);
    for (Slot& slot : all) slot = tied.find(slot);
    return all;
  }

  Slot slots = root + 1;
  std::vector<Atom> atoms;        // each owner is a root, or an operand of an earlier atom
  std::vector<Slot> other_roots;  // of patterns that may match anywhere
  std::vector<std::pair<Slot, Slot>> equal;
  // For each of the rule's conditions, the slots that it reads. It is asked as soon as they are all filled.
  std::vector<SmallVector<Slot>> conditions;
};

// The classes in the slots of one match, or of one that is under way.
struct Slots {
  const ClassId* cells;
  const std::uint32_t* places;

  ClassId operator[](Slot slot) const { return cells[places[slot]]; }
};

}  // namespace rewrite::egraph
