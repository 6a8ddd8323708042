#include "data/csv_table.hpp"

#include <algorithm>
#include <span>

#include "data/csv_words.hpp"
#include "support/text.hpp"

namespace rewrite::data {
namespace {

using Row = Sheet::Row;

class TableFinder {
 public:
  TableFinder(const Sheet& sheet, std::vector<Problem>& warnings) : sheet_(sheet), warnings_(warnings) {}

  Table find() {
    const std::span<const Row> rows = sheet_.rows;
    const auto sound = std::ranges::find_if(
        rows, [&](const Row& row) { return row.filled > 0 && count_in(row, is_value) == row.filled; });
    sound_ = sound != rows.end() ? &*sound : &rows.back();
    for (const Row* row = rows.data(); row != sound_; ++row) {
      if (is_header(*row)) header_ = row;
    }

    const Row* top = rows.data();
    while (top != sound_ && top != header_ && (top->filled == 0 || is_title(*top))) ++top;
    const bool has_header = top != sound_ && is_header(*top);
    Table table{.left = top->left};
    for (const Row& row : rows.subspan(top - rows.data())) {
      if (row.filled > 0) table.left = std::min<std::size_t>(table.left, row.left);
    }
    table.width = top->right - table.left;
    if (top->left > table.left && count_in(*top, is_label) > 0) {
      sheet_.refuse(*top, table.left,
                    "is empty, so the column may only number the rows; name it, or leave it out");
    }
    for (const Row& row : rows.subspan(top - rows.data() + (has_header ? 1 : 0))) {
      if (row.cells == 0 && table.width > 1) continue;
      check_length(row, *top, table);
      table.rows.push_back(&row);
    }
    table.may_be_one_column =
        !has_header && std::ranges::all_of(table.rows, [&](const Row* row) { return is_one_number(*row); });
    // `price` above `1,5` may be a title above two columns, or the header of one.
    if (table.may_be_one_column && top != rows.data() && top[-1].cells == 1) {
      fail(top->position,
           "row {} may be two numbers, or one with a decimal comma; name both columns in row {}, or write "
           "decimal points",
           top->number, top[-1].number);
    }
    return table;
  }

 private:
  static bool is_value(std::string_view word) { return decimal_in<double>(word) || truth_in(word); }

  std::size_t count_in(const Row& row, bool (&is_counted)(std::string_view)) const {
    std::size_t count = 0;
    for (std::size_t column = row.left; column < row.right; ++column)
      count += is_counted(sheet_.word(row, column)) ? 1 : 0;
    return count;
  }

  bool is_header(const Row& row) const {
    return row.filled >= sound_->filled && count_in(row, is_value) == 0 && count_in(row, is_label) > 0;
  }

  bool is_title(const Row& row) {
    const std::string_view word = sheet_.word(row, row.left);
    const bool is_narrow = row.filled < sound_->filled;
    // As NumPy writes a comment, and as Excel is told the separator.
    if (word.starts_with("# ") || word.starts_with("sep=")) return true;
    // With no header, several names are one that does not fit the rows.
    if (header_ == nullptr) return is_narrow && row.filled == 1 && is_label(word) && row.left <= sound_->left;
    if (is_narrow) return true;
    if (count_in(row, is_value) > 0) return false;
    if (header_[-1].filled == 0) return true;
    // Above one column, a title and a header look like a header and a bad cell.
    if (sound_->filled > 1 || word.find(' ') == std::string_view::npos || !is_label(word)) return false;
    if (&row + 1 == header_) {
      warnings_.push_back(
          {.position = header_->position,
           .message = fmt::format("row {} is taken for the header, and row {} for a title; an "
                                  "empty row between them would say so",
                                  header_->number, row.number),
           .is_warning = true});
    }
    return true;
  }

  // A cell that is there but empty is left for the reader of numbers to refuse.
  void check_length(const Row& row, const Row& top, const Table& table) const {
    // This is how a spreadsheet or pandas saves a row of missing values.
    if (row.filled == 0) {
      fail(row.position, "row {} is empty, and may stand for missing values; delete the row, or write nan",
           row.number);
    }
    const std::size_t end = table.left + table.width;
    if (row.right <= end && row.cells >= end) return;
    const bool may_be_decimal = sheet_.separator == ',' && row.right > end;
    fail(row.position, "row {} has {}, but row {} has {}{}", row.number,
         counted((row.right > end ? row.right : row.cells) - table.left, "cell"), top.number, table.width,
         may_be_decimal ? "; a number with a comma in it must be quoted" : "");
  }

  bool is_one_number(const Row& row) const {
    return sheet_.separator == ',' && row.cells == 2 && row.filled == 2 &&
           decimal_in<double>(fmt::format("{},{}", sheet_.word(row, 0), sheet_.word(row, 1)));
  }

  const Sheet& sheet_;
  std::vector<Problem>& warnings_;
  const Row* sound_ = nullptr;   // the first row of values alone, or else the last row
  const Row* header_ = nullptr;  // the last row above it that could be one
};

}  // namespace

Table find_table(const Sheet& sheet, std::vector<Problem>& warnings) {
  return sheet.rows.empty() ? Table() : TableFinder(sheet, warnings).find();
}

}  // namespace rewrite::data
