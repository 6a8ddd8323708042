#pragma once

#include "data/npy_header.hpp"

namespace rewrite::data {

// Puts the elements of a .npy file in row-major order, and packs them as the array's cells. A number that
// does not fit is an Error that names the file. What needs no change is not copied.
void repack(Array& array, const NpyHeader& header, std::string_view name);

}  // namespace rewrite::data
