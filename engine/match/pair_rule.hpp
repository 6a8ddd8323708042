#pragma once

#include <array>
#include <optional>

#include "match/scope.hpp"
#include "rule/compiled_rule.hpp"

namespace rewrite {

// A rule marked `:apart`, as a join: only terms with the same key can match its two halves.
class PairRule {
 public:
  explicit PairRule(const CompiledRule& compiled);

  // Nothing if the term cannot match that half.
  std::optional<std::uint64_t> key(std::size_t half, Term term, const Scope& scope) const;

  const CompiledRule* rule;
  bool is_dependent;  // its left side is `(let (v FIRST) (tuple v SECOND))`

 private:
  std::array<const Pattern*, 2> halves_{};
  SlotSet shared_ = 0;
};

}  // namespace rewrite
