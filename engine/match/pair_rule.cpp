#include "match/pair_rule.hpp"

#include <algorithm>

#include "match/rule_index.hpp"
#include "support/hash.hpp"

namespace rewrite {
namespace {

// The strict operands whose place no `...` can shift.
Slice<Pattern> fixed_operands(const Pattern& node) {
  const Slice<Pattern> strict = Slice<Pattern>(node.operands).first(node.source.strict_count());
  return strict.first(static_cast<std::size_t>(
      std::ranges::find(strict, Pattern::Sort::Repeat, &Pattern::sort) - strict.begin()));
}

// The variables that can be read off any term that matches, without matching it.
SlotSet in_plain_sight(const Pattern& pattern) {
  const Pattern& node = without_names(pattern);
  if (node.sort == Pattern::Sort::Capture) return slot_bit(node.slot);
  SlotSet slots = is_form(node, MetaOperator::Or) ? ~SlotSet() : 0;
  for (const Pattern& each : is_form(node, MetaOperator::Or) ? node.operands : Slice<Pattern>())
    slots &= in_plain_sight(each);
  for (const Pattern& each : node.sort == Pattern::Sort::Node ? fixed_operands(node) : Slice<Pattern>())
    slots |= in_plain_sight(each);
  return slots;
}

// Adds what stands for each of the `wanted` variables to the hash, and crosses it off.
bool read_off(const Pattern& pattern, Term term, const Scope& scope, SlotSet& wanted, std::uint64_t& hash) {
  const Pattern& node = without_names(pattern);
  if ((in_plain_sight(node) & wanted) == 0) return true;
  if (node.sort == Pattern::Sort::Capture) {
    wanted &= ~slot_bit(node.slot);
    hash += mix(slot_bit(node.slot), term.structural_hash());
    return true;
  }
  if (is_form(node, MetaOperator::Or)) {
    const auto fitting =
        std::ranges::find_if(node.operands, [&](const Pattern& each) { return has_head(term, each); });
    return fitting != node.operands.end() && read_off(*fitting, term, scope, wanted, hash);
  }
  const Slice<Pattern> fixed = fixed_operands(node);
  if (!has_head(term, node) || term.operands().size() < fixed.size()) return false;
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (!read_off(fixed[i], scope.resolve(term[i]), scope, wanted, hash)) return false;
  }
  return true;
}

}  // namespace

PairRule::PairRule(const CompiledRule& compiled) : rule(&compiled) {
  const Pattern& left = without_names(compiled.left);
  is_dependent = is_node(left, Kind::Let);
  halves_ = {left.operands.data(), is_dependent ? &left.operands[1].operands[1] : &left.operands[1]};
  shared_ = in_plain_sight(*halves_[0]) & in_plain_sight(*halves_[1]);
}

std::optional<std::uint64_t> PairRule::key(std::size_t half, Term term, const Scope& scope) const {
  SlotSet wanted = shared_;
  std::uint64_t hash = 0;
  if (!has_head(term, *halves_[half]) || !read_off(*halves_[half], term, scope, wanted, hash))
    return std::nullopt;
  return hash;
}

}  // namespace rewrite
