#pragma once

#include <span>

#include "data/array.hpp"
#include "data/csv_table.hpp"

namespace rewrite::data {

// The table's cells, packed. `cells` has one for each column, or one for all. A cell that does not fit, or
// could mean two numbers, is an Error.
std::string pack_table(const Sheet& sheet, const Table& table, std::span<const Cell> cells);

}  // namespace rewrite::data
