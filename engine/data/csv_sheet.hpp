#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"

namespace rewrite::data {

// The cells of a CSV file, as text without the spaces around it. Columns count from 0.
class Sheet {
 public:
  struct Row {
    std::uint32_t number = 1;  // as a spreadsheet shows it
    Position position;
    std::uint32_t first_cell = 0;
    std::uint32_t cells = 0;   // none in an empty line
    std::uint32_t filled = 0;  // how many of them are not blank
    std::uint32_t left = 0;    // the first of those
    std::uint32_t right = 0;   // after the last
  };

  // Finds the separator. Throws an Error if the file is not text, or a quote is out of place.
  static Sheet read(const SourceFile& file);

  // Empty beyond the end of the row.
  std::string_view word(const Row& row, std::size_t column) const;
  // "row 3, column 2: `x` " and the complaint.
  [[noreturn]] void refuse(const Row& row, std::size_t column, std::string_view complaint) const;

  char separator;
  std::vector<Row> rows;  // without the blank ones at the end

 private:
  Sheet(const SourceFile& file, char mark);
  void add_cell(std::string_view text);
  bool is_split() const;

  std::string words_;
  std::vector<std::uint32_t> bounds_{0};  // of the cells in `words_`
  Row open_row_;
  std::vector<Problem> problems_;  // why reading stopped early
};

}  // namespace rewrite::data
