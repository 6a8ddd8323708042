#include "egraph/core/batch.hpp"

#include <bitset>
#include <utility>

namespace rewrite::egraph {

Batch::Batch(const FlatRule& rule, std::vector<Trie::Register> variables)
    : right_(rule.right), sources_(std::move(variables)) {
  sources_.push_back(0);
}

void Batch::allocate() { cells_.resize((1 + sources_.size() + right_.nodes.size()) * capacity, no_class); }

ClassId* Batch::column(FlatRule::Slot slot) {
  const bool is_node = slot >= sources_.size();
  return &cells_[(is_node ? slot + 1 : slot) * capacity];
}

std::size_t Batch::apply(EGraph& graph, std::vector<ClassId>* log) {
  const std::size_t rows = std::exchange(size_, 0);
  const ClassId* matched = &cells_[sources_.size() * capacity];
  std::bitset<capacity> is_news;
  if (right_.nodes.empty()) {
    const ClassId* variable = column(right_.root);
    for (std::size_t row = 0; row < rows; ++row) is_news[row] = graph.merge(matched[row], variable[row]);
  }
  auto slot = static_cast<FlatRule::Slot>(sources_.size());
  for (const Node& step : right_.nodes) {
    const auto node = [op = step.op, first = column(step.first), second = column(step.second)](
                          std::size_t row) { return Node{op, first[row], second[row]}; };
    for (std::size_t row = 0; row < rows; ++row) graph.prefetch(node(row));
    if (slot == right_.root) {
      for (std::size_t row = 0; row < rows; ++row) is_news[row] = graph.add_to(matched[row], node(row));
    } else {
      ClassId* result = column(slot++);
      for (std::size_t row = 0; row < rows; ++row) result[row] = graph.add(node(row));
    }
  }
  for (std::size_t row = 0; log != nullptr && row < rows; ++row) {
    if (is_news[row]) write_row(row, *log);
  }
  return is_news.count();
}

void Batch::write_row(std::size_t row, std::vector<ClassId>& log) const {
  for (std::size_t source = 1; source <= sources_.size(); ++source)
    log.push_back(cells_[source * capacity + row]);
}

}  // namespace rewrite::egraph
