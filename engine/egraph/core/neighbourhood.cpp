#include "egraph/core/neighbourhood.hpp"

#include <algorithm>

namespace rewrite::egraph {
namespace {

constexpr std::size_t least_old_per_new = 16;
constexpr int greatest_height = 8;

}  // namespace

std::optional<std::vector<Member>> neighbourhood(const EGraph& graph, Stamp since, int height) {
  if (height > greatest_height) return std::nullopt;
  const std::span<const Member> members = graph.members();
  // How many more levels a match may span from each class: first upwards, then downwards.
  std::vector<std::uint16_t> reach(graph.id_count());
  const auto whole = static_cast<std::uint16_t>(height);

  std::size_t new_count = 0;
  for (const Member& member : members) {
    if (member.stamp < since) continue;
    if (++new_count * least_old_per_new > members.size()) return std::nullopt;
    reach[member.owner] = whole;
  }
  const auto spread = [&](ClassId from, ClassId to) {
    if (reach[from] > 1 && to != no_class) reach[to] = std::max<std::uint16_t>(reach[to], reach[from] - 1);
  };
  for (int level = 1; level < height; ++level) {
    for (const Member& member : members) {
      for (const ClassId operand : member.node.operands()) spread(operand, member.owner);
    }
  }
  for (std::uint16_t& each : reach) each = each != 0 ? whole : 0;
  for (int level = 1; level < height; ++level) {
    for (const Member& member : members) {
      for (const ClassId operand : member.node.operands()) spread(member.owner, operand);
    }
  }

  std::vector<Member> near;
  std::ranges::copy_if(members, std::back_inserter(near),
                       [&](const Member& each) { return reach[each.owner] != 0; });
  return near;
}

}  // namespace rewrite::egraph
