#pragma once

#include "data/file.hpp"

namespace rewrite::data {

std::unique_ptr<File> open_csv(const SourceFile& file);

// Why a .csv file cannot hold it, or "".
std::string_view obstacle_to_csv(const Layout& layout);

// With commas and no header. A vector of scalars is a column, and a tuple is a row. The shape is the file's.
std::string to_csv(const Layout& layout, const Shape& shape, std::string_view packed);

}  // namespace rewrite::data
