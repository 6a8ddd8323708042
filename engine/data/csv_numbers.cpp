#include "data/csv_numbers.hpp"

#include <algorithm>

#include "data/csv_words.hpp"
#include "data/numbers.hpp"

namespace rewrite::data {
namespace {

template <class Integer>
std::optional<Integer> integer_in(std::string_view word) {
  word = without_plus(word);
  Integer integer = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), integer);
  if (error != std::errc() || end != word.end()) return std::nullopt;
  return integer;
}

// The first point or comma, or 0.
char mark_in(std::string_view word) {
  const auto* const mark = std::ranges::find_if(word, [](char byte) { return byte == '.' || byte == ','; });
  return mark != word.end() ? *mark : '\0';
}

std::string_view mark_name(char mark) { return mark == ',' ? "comma" : "point"; }

std::string why_no_number(std::string_view word, Cell cell) {
  if (word.empty()) return is_float(cell) ? "is empty; write nan for a missing value" : "is empty";
  if (cell == Cell::Bool) return "is not TRUE, FALSE, 1 or 0";
  std::string digits(word);
  std::erase_if(digits, [](char byte) {
    return std::string_view(".,' _\u00A0\u202F").find(byte) != std::string_view::npos;
  });
  const std::size_t space = word.find(' ');
  const bool has_two_numbers = space != std::string_view::npos && decimal_in<double>(word.substr(0, space)) &&
                               decimal_in<double>(word.substr(word.rfind(' ') + 1));
  if (!has_two_numbers && !integer_in<std::int64_t>(digits)) return "is not a number";
  return "is not one plain number; save it without separators of thousands, and with `,`, `;` or tabs "
         "between cells";
}

class TablePacker {
 public:
  TablePacker(const Sheet& sheet, const Table& table, std::span<const Cell> cells)
      : sheet_(sheet), table_(table), cells_(cells) {
    find_decimal_mark();
  }

  std::string pack() const {
    std::size_t row_bytes = 0;
    for (std::size_t i = 0; i < table_.width; ++i) row_bytes += width_of(cell_of(table_.left + i));
    std::string packed(table_.rows.size() * row_bytes, '\0');
    char* next = packed.data();
    for (const Sheet::Row* row : table_.rows) {
      for (std::size_t column = table_.left; column < table_.left + table_.width; ++column) {
        if (!put_cell(next, *row, column))
          sheet_.refuse(*row, column,
                        fmt::format("is not a value that {} can hold", described(cell_of(column))));
      }
    }
    return packed;
  }

 private:
  Cell cell_of(std::size_t column) const { return cells_[cells_.size() == 1 ? 0 : column - table_.left]; }

  // The first number that can be read in only one way decides for the file.
  void find_decimal_mark() {
    for (const Sheet::Row* row : table_.rows) {
      for (std::size_t column = table_.left; column < table_.left + table_.width; ++column) {
        const std::string_view word = sheet_.word(*row, column);
        if (mark_in(word) == 0 || may_be_thousands(word) || !decimal_in<double>(word)) continue;
        decimal_mark_ = mark_in(word);
        deciding_row_ = row->number;
        return;
      }
    }
  }

  void check_mark(const Sheet::Row& row, std::size_t column) const {
    const char mark = mark_in(sheet_.word(row, column));
    if (mark == 0 || mark == decimal_mark_) return;
    if (decimal_mark_ != 0) {
      sheet_.refuse(
          row, column,
          fmt::format("has a {}, but row {} has a decimal {}; use one decimal mark, and no separators "
                      "of thousands",
                      mark_name(mark), deciding_row_, mark_name(decimal_mark_)));
    }
    // Spreadsheets separate with semicolons where the decimal mark is a comma.
    if (is_float(cell_of(column)) && mark == (sheet_.separator == ';' ? ',' : '.')) return;
    sheet_.refuse(
        row, column,
        fmt::format("is ambiguous: its {0} may be a decimal mark or set off thousands; write a fourth "
                    "decimal, or leave the {0} out",
                    mark_name(mark)));
  }

  template <class Float>
  std::optional<Float> decimal_at(const Sheet::Row& row, std::size_t column) const {
    const std::string_view word = sheet_.word(row, column);
    const std::optional<Decimal<Float>> decimal = decimal_in<Float>(word);
    if (!decimal) sheet_.refuse(row, column, why_no_number(word, cell_of(column)));
    check_mark(row, column);
    return decimal->is_out_of_range ? std::nullopt : std::optional(decimal->value);
  }

  // A fraction is rounded, as a literal is. Digits alone must keep their value.
  template <class Float>
  bool put_decimal(char*& packed, const Sheet::Row& row, std::size_t column) const {
    const std::optional<Float> value = decimal_at<Float>(row, column);
    if (!value) return false;
    put_packed(packed, *value);
    const std::string_view word = sheet_.word(row, column);
    constexpr auto exact_below = static_cast<Float>(std::int64_t{1} << std::numeric_limits<Float>::digits);
    return std::abs(*value) < exact_below ||
           word.find_first_not_of("+-0123456789") != std::string_view::npos ||
           word.ends_with(fmt::format("{:.0f}", std::abs(*value)));
  }

  bool put_cell(char*& packed, const Sheet::Row& row, std::size_t column) const {
    const Cell cell = cell_of(column);
    const std::string_view word = sheet_.word(row, column);
    if (const auto truth = truth_in(word)) return put_number<std::int64_t>(packed, cell, *truth ? 1 : 0);
    if (cell == Cell::Double) return put_decimal<double>(packed, row, column);
    if (cell == Cell::Single) return put_decimal<float>(packed, row, column);
    if (const auto natural = integer_in<std::uint64_t>(word)) return put_number(packed, cell, *natural);
    if (const auto integer = integer_in<std::int64_t>(word)) return put_number(packed, cell, *integer);
    // As in `3.0` and `1e6`. Within these bounds, a whole double can only have come from that whole number.
    constexpr std::size_t most_digits = 15;
    const std::optional<double> value = decimal_at<double>(row, column);
    return value && std::abs(*value) < 1e15 && significant_digits(word) <= most_digits &&
           std::trunc(*value) == *value && put_number(packed, cell, static_cast<std::int64_t>(*value));
  }

  const Sheet& sheet_;
  const Table& table_;
  std::span<const Cell> cells_;
  char decimal_mark_ = 0;  // if no number decides
  std::uint32_t deciding_row_ = 0;
};

}  // namespace

std::string pack_table(const Sheet& sheet, const Table& table, std::span<const Cell> cells) {
  return TablePacker(sheet, table, cells).pack();
}

}  // namespace rewrite::data
