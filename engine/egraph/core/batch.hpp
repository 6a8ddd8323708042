#pragma once

#include <bitset>
#include <vector>

#include "egraph/core/egraph.hpp"
#include "egraph/core/trie.hpp"

namespace rewrite::egraph {

// Matches of one rule, waiting for its right side to be added: a row for each match, and a column for each
// slot. Adding is mostly waiting for the hash-cons, so each node is looked up for the whole batch at once,
// and the cache misses overlap.
class Batch {
 public:
  static constexpr std::size_t capacity = 64;
  using Rows = std::bitset<capacity>;

  // `sources` are the registers that hold the slots at a match.
  explicit Batch(std::vector<Trie::Register> sources) : sources_(std::move(sources)) {}

  void push(const ClassId* registers) {
    if (cells_.empty()) widen(sources_.size());
    ClassId* cell = &cells_[size_++];
    for (const Trie::Register source : std::span(sources_).subspan(Query::root))
      *(cell += capacity) = registers[source];
  }
  std::size_t size() const { return size_; }
  const std::vector<Trie::Register>& sources() const { return sources_; }
  ClassId* operator[](Slot slot) { return &cells_[slot * capacity]; }

  Slots row(std::size_t index) const { return {&cells_[index], columns_.data()}; }

  // Makes room for the slots of a right side, after those of the match.
  void widen(std::size_t slots);
  void drop(Rows rows);
  void clear() { size_ = 0; }

  // The operands of the node are slots.
  void add(EGraph& graph, Slot result, const Node& node);
  // Gives the rows that were news.
  Rows add_to_root(EGraph& graph, const Node& node);

 private:
  std::vector<Trie::Register> sources_;
  std::vector<ClassId> cells_;
  std::vector<std::uint32_t> columns_;  // where each starts
  std::size_t size_ = 0;
};

}  // namespace rewrite::egraph
