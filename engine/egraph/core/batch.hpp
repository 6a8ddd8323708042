#pragma once

#include <vector>

#include "egraph/core/egraph.hpp"
#include "egraph/core/trie.hpp"

namespace rewrite::egraph {

// Matches of one rule, waiting for its right side to be added. Adding is mostly waiting for the
// hash-cons, so each node is looked up for the whole batch at once, and the cache misses overlap.
class Batch {
 public:
  static constexpr std::size_t capacity = 64;

  // `variables` are the registers that hold the rule's variables at a match.
  Batch(const FlatRule& rule, std::vector<Trie::Register> variables);

  // Returns whether the batch is now full.
  bool push(const ClassId* registers) {
    if (cells_.empty()) allocate();
    ClassId* cell = &cells_[capacity + size_];
    for (const Trie::Register source : sources_) {
      *cell = registers[source];
      cell += capacity;
    }
    return ++size_ == capacity;
  }

  std::size_t size() const { return size_; }
  // Empties the batch into the e-graph, and returns how many of the matches were news to it.
  // Those are also appended to `log`, if there is one: the class of each variable, then the one matched.
  std::size_t apply(EGraph& graph, std::vector<ClassId>* log);

 private:
  void allocate();
  ClassId* column(FlatRule::Slot slot);
  void write_row(std::size_t row, std::vector<ClassId>& log) const;

  FlatRule::Side right_;
  std::vector<Trie::Register> sources_;  // of the variables, and then of the class that matched
  // Columns: `no_class`, each of the sources, and each node of the right side.
  std::vector<ClassId> cells_;
  std::size_t size_ = 0;
};

}  // namespace rewrite::egraph
