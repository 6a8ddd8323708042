#include "egraph/core/batch.hpp"

namespace rewrite::egraph {
namespace {

template <class Use>
void for_each_instance(Batch& batch, const EGraph& graph, const Node& node, const Use& use) {
  const auto instance = [op = node.op, first = batch[node.first], second = batch[node.second],
                         third = batch[node.third]](std::size_t row) {
    return Node{op, first[row], second[row], third[row]};
  };
  const std::size_t rows = batch.size();
  for (std::size_t row = 0; row < rows; ++row) graph.prefetch(instance(row));
  for (std::size_t row = 0; row < rows; ++row) use(row, instance(row));
}

}  // namespace

void Batch::widen(std::size_t slots) {
  while (columns_.size() < slots) columns_.push_back(static_cast<std::uint32_t>(columns_.size() * capacity));
  cells_.resize(columns_.size() * capacity, no_class);
}

void Batch::drop(Rows rows) {
  if (rows.none()) return;
  for (std::size_t column = 0; column < cells_.size(); column += capacity) {
    for (std::size_t row = 0, kept = 0; row < size_; ++row) {
      if (!rows[row]) cells_[column + kept++] = cells_[column + row];
    }
  }
  size_ -= rows.count();
}

void Batch::add(EGraph& graph, Slot result, const Node& node) {
  ClassId* classes = (*this)[result];
  for_each_instance(*this, graph, node,
                    [&](std::size_t row, const Node& each) { classes[row] = graph.add(each); });
}

Batch::Rows Batch::add_to_root(EGraph& graph, const Node& node) {
  const ClassId* matched = (*this)[Query::root];
  Rows news;
  for_each_instance(*this, graph, node,
                    [&](std::size_t row, const Node& each) { news[row] = graph.add_to(matched[row], each); });
  return news;
}

}  // namespace rewrite::egraph
