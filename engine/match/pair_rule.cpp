#include "match/pair_rule.hpp"

#include "match/rule_index.hpp"
#include "support/hash.hpp"

namespace rewrite {

PairRule::PairRule(const CompiledRule& compiled) : rule(&compiled) {
  const Pattern& left = without_names(compiled.left);
  is_dependent = is_node(left, Kind::Let);
  halves_ = {left.operands.data(), is_dependent ? &left.operands[1].operands[1] : &left.operands[1]};
  for (int slot = 0; slot < std::ssize(compiled.uses); ++slot) {
    std::array<Path, 2> paths;
    if (!find_path(*halves_[0], slot, paths[0]) || !find_path(*halves_[1], slot, paths[1])) continue;
    shared_[0].push_back(std::move(paths[0]));
    shared_[1].push_back(std::move(paths[1]));
  }
}

// Only through strict operands whose place no `...` can shift.
bool PairRule::find_path(const Pattern& pattern, int slot, Path& path) {
  const Pattern& node = without_names(pattern);
  if (node.sort != Pattern::Sort::Node) return node.sort == Pattern::Sort::Capture && node.slot == slot;
  for (std::size_t i = 0; i < node.source.strict_count() && node.operands[i].sort != Pattern::Sort::Repeat;
       ++i) {
    path.emplace_back(&node, i);
    if (find_path(node.operands[i], slot, path)) return true;
    path.pop_back();
  }
  return false;
}

std::optional<std::uint64_t> PairRule::key(std::size_t half, Term term, const Scope& scope) const {
  if (!has_head(term, *halves_[half])) return std::nullopt;
  std::uint64_t hash = 0;
  for (const Path& path : shared_[half]) {
    Term part = term;
    for (const auto& [node, operand] : path) {
      if (!has_head(part, *node) || operand >= part.operands().size()) return std::nullopt;
      part = scope.resolve(part[operand]);
    }
    hash = mix(hash, part.structural_hash());
  }
  return hash;
}

}  // namespace rewrite
