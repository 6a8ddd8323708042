#include "prepare/linear.hpp"

#include <algorithm>
#include <ranges>

namespace rewrite::backend {
namespace {

constexpr std::size_t most_multiples = 6;
constexpr Wide largest_factor = Wide{1} << 40U;
constexpr Wide largest_constant = Wide{1} << 80U;

Wide magnitude(Wide value) { return value < 0 ? -value : value; }

std::optional<Linear> slack(const Linear& low, const Linear& high, Wide gap) {
  auto result = high.plus(low, -1);
  if (result) result->constant -= gap;
  return result;
}

}  // namespace

std::optional<Linear> Linear::plus(const Linear& other, Wide factor) const {
  if (magnitude(factor) > largest_factor) return std::nullopt;
  Linear sum{constant + factor * other.constant, multiples};
  for (const Multiple& added : other.multiples) {
    auto at = std::ranges::lower_bound(sum.multiples, added.unknown, {}, &Multiple::unknown);
    if (at == sum.multiples.end() || at->unknown != added.unknown)
      at = sum.multiples.insert(at, {added.unknown, 0});
    const Wide total = at->factor + factor * added.factor;
    if (magnitude(total) > largest_factor) return std::nullopt;
    at->factor = static_cast<std::int64_t>(total);
    if (total == 0) sum.multiples.erase(at);
  }
  if (sum.multiples.size() > most_multiples || magnitude(sum.constant) > largest_constant)
    return std::nullopt;
  return sum;
}

Linear Inequalities::unknown(Interval range) {
  unknowns_.push_back({range});
  return {0, {{static_cast<std::uint32_t>(unknowns_.size() - 1), 1}}};
}

Interval Inequalities::bounds(const Linear& value) const {
  Interval result{value.constant, value.constant};
  for (const auto [unknown, factor] : value.multiples) {
    const Interval& range = unknowns_[unknown].range;
    result.low += factor * (factor > 0 ? range.low : range.high);
    result.high += factor * (factor > 0 ? range.high : range.low);
  }
  return result;
}

void Inequalities::assume(const Linear& low, const Linear& high, Wide gap) {
  const auto fact = slack(low, high, gap);
  if (!fact) return;
  const Wide most = bounds(*fact).high;
  if (most < 0) return;  // in code that never runs
  for (const auto [index, factor] : fact->multiples) {
    Unknown& unknown = unknowns_[index];
    trail_.push_back({index, unknown.range, unknown.facts.size()});
    // How far it can be from the end of its interval that favours the fact.
    const Wide room = most / magnitude(factor);
    if (factor > 0) {
      unknown.range.low = std::max(unknown.range.low, unknown.range.high - room);
    } else {
      unknown.range.high = std::min(unknown.range.high, unknown.range.low + room);
    }
    if (fact->multiples.size() > 1) unknown.facts.push_back(*fact);
  }
}

bool Inequalities::proves(const Linear& low, const Linear& high, Wide gap) const {
  constexpr int longest_chain = 4;
  int budget = 200;
  const auto goal = slack(low, high, gap);
  return goal && is_nonnegative(*goal, budget, longest_chain);
}

// Fourier-Motzkin elimination, cut short: take away a multiple of a fact so that an unknown cancels.
bool Inequalities::is_nonnegative(const Linear& value, int& budget, int depth) const {
  constexpr std::size_t most_recent = 8;
  if (bounds(value).low >= 0) return true;
  if (depth == 0) return false;
  for (const auto [unknown, factor] : std::views::reverse(value.multiples)) {
    for (const Linear& fact :
         unknowns_[unknown].facts | std::views::reverse | std::views::take(most_recent)) {
      const std::int64_t own = std::ranges::find(fact.multiples, unknown, &Linear::Multiple::unknown)->factor;
      if (factor % own != 0 || factor / own < 0) continue;
      if (--budget < 0) return false;
      const auto rest = value.plus(fact, -(factor / own));
      if (rest && is_nonnegative(*rest, budget, depth - 1)) return true;
    }
  }
  return false;
}

void Inequalities::restore(std::size_t mark) {
  for (; trail_.size() > mark; trail_.pop_back()) {
    Unknown& unknown = unknowns_[trail_.back().unknown];
    unknown.range = trail_.back().range;
    unknown.facts.resize(trail_.back().facts);
  }
}

}  // namespace rewrite::backend
