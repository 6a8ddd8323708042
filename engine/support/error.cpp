#include "support/error.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

namespace rewrite {
namespace {

constexpr std::size_t longest_suggestion = 200;

// Insertions, deletions, substitutions and swaps of neighbours count 2, and a change of case 1.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  for (std::size_t j = 0; j <= b.size(); ++j) row[j] = 2 * j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = 2 * i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change =
          (a[i - 1] != b[j - 1] ? 1 : 0) + (lower(a[i - 1]) != lower(b[j - 1]) ? 1 : 0);
      row[j] = std::min({previous[j] + 2, row[j - 1] + 2, previous[j - 1] + change});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], older[j - 2] + 2);
    }
  }
  return row.back();
}

}  // namespace

std::string suggest(std::string_view name, const std::vector<std::string_view>& candidates) {
  if (name.size() > longest_suggestion) return "";
  const std::size_t edits = (name.size() + 1) / 3;
  std::string_view best;
  std::size_t best_distance = 2 * edits + 1;
  for (const std::string_view candidate : candidates) {
    if (candidate == name || candidate.size() > name.size() + edits) continue;
    const std::size_t distance = edit_distance(name, candidate);
    // Ties go by spelling, because candidates may come from a hash table.
    if (distance < best_distance || (distance == best_distance && (best.empty() || candidate < best))) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best.empty() ? "" : fmt::format("; did you mean `{}`?", best);
}

std::string suggest_or_list(std::string_view name, const std::vector<std::string_view>& candidates) {
  std::string suggestion = suggest(name, candidates);
  if (!suggestion.empty() || candidates.empty()) return suggestion;
  return fmt::format("; expected one of: {}", fmt::join(candidates, ", "));
}

}  // namespace rewrite
