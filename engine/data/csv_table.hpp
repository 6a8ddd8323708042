#pragma once

#include "data/csv_sheet.hpp"

namespace rewrite::data {

// The part of a sheet that is data.
struct Table {
  std::vector<const Sheet::Row*> rows;
  std::size_t left = 0;
  std::size_t width = 0;
  bool may_be_one_column = false;  // of numbers with a decimal comma, since no header says otherwise
};

// Leaves out a title, a header and blank margins. A row that may be damaged data is never left out: it
// stays, to be refused. Rows of different lengths are an Error.
Table find_table(const Sheet& sheet, std::vector<Problem>& warnings);

}  // namespace rewrite::data
