#include "egraph/terms/fact_table.hpp"

namespace rewrite::egraph {

bool FactTable::add(ClassId id, Type type, const Found& found) {
  if (id >= places_.size()) places_.resize(source_.graph.id_count());
  if (places_[id] == 0) {
    places_[id] = static_cast<std::uint32_t>(rows_.size());
    rows_.push_back({id, type});
  }
  return merger_.add(rows_[places_[id]].findings, found, type, source_.place_of(id));
}

std::vector<ClassId> FactTable::follow_merges() {
  std::vector<ClassId> changed;
  for (std::size_t place = 1, end = rows_.size(); place < end; ++place) {
    const ClassId leader = source_.graph.find(rows_[place].id);
    if (leader == rows_[place].id) continue;
    const Row absorbed = std::exchange(rows_[place], {});
    for (const Found& found : absorbed.findings.all) {
      if (add(leader, absorbed.type, found)) changed.push_back(leader);
    }
  }
  return changed;
}

}  // namespace rewrite::egraph
