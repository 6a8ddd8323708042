#include "data/csv_words.hpp"

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace rewrite::data {
namespace {

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

// What spreadsheets, R, pandas, databases and laboratories write where a value is missing or could not be
// computed.
bool marks_missing(std::string_view word) {
  // A spreadsheet's errors are in its own language and in capitals, as `#NV` and `#DIV/0!` are.
  if (word.size() > 1 && word[0] == '#' &&
      word.find_first_of(" abcdefghijklmnopqrstuvwxyz") == std::string_view::npos)
    return true;
  // Beyond what can be measured, as `<LOD` is and `<x>` is not.
  if (word.find_first_of("<>") == 0 && word.find('>', 1) == std::string_view::npos) return true;
  if (word.starts_with("≤") || word.starts_with("≥")) return true;
  // Only in these spellings, since `Nd` and `nat` are names.
  if (word == "ND" || word == "nd" || word == "NaT") return true;
  const std::string lowered = lower_case(word);
  constexpr std::array marks{"na",   "n/a", "n.a.", "<na>", "#n/a",    "n/d", "n.d.",
                             "null", "\\n", "none", "nil",  "missing", "–",   "—"};
  return std::ranges::find(marks, lowered) != marks.end() || lowered.starts_with("err:");
}

// The bytes of the currency sign or the minus sign that the word starts with, if that is not ASCII.
std::size_t wide_sign_size(std::string_view word) {
  if (word.starts_with("£") || word.starts_with("¥")) return 2;
  const std::string_view first = word.substr(0, 3);
  return first.size() == 3 && (first == "−" || (first >= "\u20A0" && first <= "\u20CF")) ? 3 : 0;
}

}  // namespace

std::size_t significant_digits(std::string_view word) {
  word = word.substr(0, word.find_first_of("eE"));
  const std::size_t first = word.find_first_of("123456789");
  if (first == std::string_view::npos) return 0;
  return std::ranges::count_if(word.substr(first, word.find_last_of("123456789") + 1 - first), is_digit);
}

std::optional<bool> truth_in(std::string_view word) {
  if (word.find_first_of("TFtf") != 0) return std::nullopt;
  const std::string lowered = lower_case(word);
  if (lowered != "true" && lowered != "false") return std::nullopt;
  return lowered == "true";
}

bool is_label(std::string_view word) {
  if (marks_missing(word) || decimal_in<double>(word) || truth_in(word)) return false;
  for (;; word.remove_prefix(wide_sign_size(word))) {
    word.remove_prefix(std::min(word.find_first_not_of(" +-.,()<>~=$'?*"), word.size()));
    if (wide_sign_size(word) == 0) return !word.empty() && !is_digit(word[0]);
  }
}

bool may_be_thousands(std::string_view word) {
  if (word.find_first_of("+-") == 0) word.remove_prefix(1);
  const std::size_t mark = word.find_first_of(".,");
  return mark >= 1 && mark <= 3 && word.size() == mark + 4 && word[0] != '0' &&
         std::ranges::count_if(word, is_digit) + 1 == std::ssize(word);
}

}  // namespace rewrite::data
