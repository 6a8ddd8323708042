#include "support/error.hpp"

#include <algorithm>
#include <cctype>

#include "support/utf8.hpp"

namespace rewrite {
namespace {

constexpr std::size_t context_width = 60;  // characters shown on each side of the caret in a long line
constexpr std::size_t longest_suggestion = 200;

bool is_control(char byte) { return byte != '\t' && std::iscntrl(static_cast<unsigned char>(byte)) != 0; }

std::string excerpt(const Location& location) {
  const std::string_view line = location.line_text;
  const auto column = static_cast<std::size_t>(location.column - 1);
  const bool is_long = line.size() > 3 * context_width;
  const std::size_t begin =
      is_long && column > context_width ? offset_of_character(line, column - context_width) : 0;
  const std::size_t caret = offset_of_character(line, column);
  const std::size_t end =
      is_long ? std::min(offset_of_character(line, column + context_width), caret + 4 * context_width)
              : line.size();

  const std::string before = (begin > 0 ? "..." : "") + std::string(line.substr(begin, caret - begin));
  std::string shown =
      before + std::string(line.substr(caret, end - caret)) + (end < line.size() ? "..." : "");
  std::ranges::replace_if(shown, is_control, ' ');
  std::string padding;
  for (const char byte : before) {
    if (starts_character(byte)) padding += byte == '\t' ? '\t' : ' ';
  }
  return fmt::format("  {}\n  {}^\n", shown, padding);
}

std::string render_one(Position position, std::string_view severity, std::string_view message,
                       const Sources& sources) {
  const std::string heading = fmt::format("{}: {}: {}\n", sources.describe(position), severity, message);
  return position ? heading + excerpt(sources.locate(position)) : heading;
}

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

std::string render(const Problem& problem, const Sources& sources) {
  std::string text =
      render_one(problem.position, problem.is_warning ? "warning" : "error", problem.message, sources);
  for (const Note& note : problem.notes) text += render_one(note.position, "note", note.message, sources);
  return text;
}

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

}  // namespace rewrite
