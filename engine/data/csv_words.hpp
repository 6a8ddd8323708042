#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

// What the text of one cell may mean.
namespace rewrite::data {

// std::from_chars takes no plus sign.
inline std::string_view without_plus(std::string_view word) {
  return word.substr(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
}

template <class Float>
struct Decimal {
  Float value = 0;
  bool is_out_of_range = false;
};

// A number with a decimal point or a decimal comma, as the nearest float or double.
template <class Float>
std::optional<Decimal<Float>> decimal_in(std::string_view word) {
  word = without_plus(word);
  std::string with_point;
  if (const std::size_t comma = word.find(','); comma != std::string_view::npos)
    word = with_point.assign(word).replace(comma, 1, ".");
  Decimal<Float> decimal;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), decimal.value);
  if (word.empty() || end != word.end()) return std::nullopt;
  decimal.is_out_of_range = error != std::errc();
  return decimal;
}

// Those of a decimal, from the first that is not 0 to the last.
std::size_t significant_digits(std::string_view word);

// TRUE or FALSE, in any case.
std::optional<bool> truth_in(std::string_view word);

// Whether it could head a column. A damaged number such as `1.5x` or `$3` cannot, nor a mark for a missing
// one.
bool is_label(std::string_view word);

// Whether its one mark may as well set off thousands, as in `1,234` and `1.234`.
bool may_be_thousands(std::string_view word);

}  // namespace rewrite::data
