#include "data/csv_words.hpp"

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace rewrite::data {
namespace {

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

// What spreadsheets, R, pandas and databases write where a value is missing or could not be computed.
bool marks_missing(const std::string& lowered) {
  constexpr std::array marks{"na",  "n/a",  "n.a.", "<na>",    "#n/a", "null",
                             "\\n", "none", "nil",  "missing", "–",    "—"};
  return std::ranges::find(marks, lowered) != marks.end() || lowered.starts_with("err:") ||
         (lowered.starts_with('#') && lowered.find_first_of(" !?") == lowered.size() - 1);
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
  const std::string lowered = lower_case(word);
  if (marks_missing(lowered) || decimal_in<double>(word) || truth_in(word)) return false;
  const auto is_sign = [&](std::string_view sign) { return word.starts_with(sign); };
  constexpr std::array<std::string_view, 4> wide_signs{"€", "£", "¥", "−"};
  for (;;) {
    word.remove_prefix(std::min(word.find_first_not_of(" +-.,()<>~=$'?*"), word.size()));
    const auto* const sign = std::ranges::find_if(wide_signs, is_sign);
    if (sign == wide_signs.end()) return !word.empty() && !is_digit(word[0]);
    word.remove_prefix(sign->size());
  }
}

bool may_be_thousands(std::string_view word) {
  if (word.find_first_of("+-") == 0) word.remove_prefix(1);
  const std::size_t mark = word.find_first_of(".,");
  return mark >= 1 && mark <= 3 && word.size() == mark + 4 && word[0] != '0' &&
         std::ranges::count_if(word, is_digit) + 1 == std::ssize(word);
}

}  // namespace rewrite::data
