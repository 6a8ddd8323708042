#include "egraph/core/join_index.hpp"

#include <algorithm>

#include "support/containers.hpp"

namespace rewrite::egraph {

std::array<ClassId, 3> JoinIndex::Sorted::given(const Member& member) const {
  std::array<ClassId, 3> operands = member.node.operands();
  for (std::size_t i = 0; i < operands.size(); ++i) operands[i] = key.is_given[i] ? operands[i] : no_class;
  return operands;
}

void JoinIndex::build(std::span<const Member> members, std::span<const Key> keys) {
  if (keys.empty()) return;
  tables_.clear();
  Map<Operator, SmallVector<std::size_t>> tables_of;
  for (const Key& key : keys) {
    tables_of[key.op].push_back(tables_.size());
    tables_.push_back({key});
  }
  for (const Member& member : members) {
    const auto found = tables_of.find(member.node.op);
    if (found == tables_of.end()) continue;
    for (const std::size_t table : found->second) tables_[table].members.push_back(member);
  }
  for (Sorted& table : tables_)
    std::ranges::stable_sort(table.members, {}, [&](const Member& each) { return table.given(each); });
}

std::span<const Member> JoinIndex::find(std::size_t key, const Node& wanted) const {
  const Sorted& table = tables_[key];
  return std::ranges::equal_range(table.members, wanted.operands(), {},
                                  [&](const Member& each) { return table.given(each); });
}

}  // namespace rewrite::egraph
