#pragma once

#include <algorithm>

#include "egraph/core/node.hpp"
#include "support/large_vector.hpp"

namespace rewrite::egraph {

// The oldest id of a set leads it. Old classes are the large and much used ones, so few nodes have to
// change when a new class joins one.
class UnionFind {
 public:
  ClassId make() {
    parents_.push_back(static_cast<ClassId>(parents_.size()));
    return parents_.back();
  }

  ClassId find(ClassId id) const {
    while (parents_[id] != id) id = parents_[id] = parents_[parents_[id]];
    return id;
  }

  // The leader that stopped being one, or `no_class` if the two were in one set already.
  ClassId unite(ClassId one, ClassId other) {
    one = find(one);
    other = find(other);
    if (one == other) return no_class;
    const auto [older, younger] = std::minmax(one, other);
    parents_[younger] = older;
    return younger;
  }

  bool leads(ClassId id) const { return parents_[id] == id; }
  std::size_t size() const { return parents_.size(); }

 private:
  mutable LargeVector<ClassId> parents_;  // find() halves the paths that it walks
};

}  // namespace rewrite::egraph
