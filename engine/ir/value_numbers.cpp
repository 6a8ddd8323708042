#include "ir/value_numbers.hpp"

#include <algorithm>

#include "support/hash.hpp"

namespace rewrite {

std::uint32_t ValueNumbers::of(Term term) {
  // Each tail of a long chain of lets is a region, and none equals another.
  constexpr std::uint32_t largest_compared_region = 10'000;
  if (const std::uint32_t known = numbers_.at(term)) return known;
  const bool is_opaque = !term.binders().empty();
  if (term.is(Kind::Variable) || (is_opaque && term.size() > largest_compared_region))
    return numbers_[term] = ++count_;
  std::uint64_t hash = mix(static_cast<std::uint64_t>(term.node().bits), hash_value(term.type()));
  hash = is_opaque ? term.structural_hash() : mix(hash, term.node().number);
  for (const Term operand : is_opaque ? std::span<const Term>() : term.operands())
    hash = mix(hash, of(operand));
  auto entry = first_by_hash_.try_emplace(hash, term).first;
  while (entry->second != term && !(is_opaque ? equal(entry->second, term) : agree(entry->second, term)))
    entry = first_by_hash_.try_emplace(++hash, term).first;
  const std::uint32_t number = entry->second == term ? ++count_ : numbers_.at(entry->second);
  return numbers_[term] = number;
}

bool ValueNumbers::agree(Term first, Term second) const {
  const auto number = [&](Term operand) { return numbers_.at(operand); };
  return first.kind() == second.kind() && first.type() == second.type() &&
         first.node().bits == second.node().bits && first.node().number == second.node().number &&
         std::ranges::equal(first.operands(), second.operands(), {}, number, number);
}

}  // namespace rewrite
