#pragma once

#include "data/file.hpp"

namespace rewrite::data {

std::unique_ptr<File> open_npy(const std::string& name, std::string bytes);

// Why a .npy file cannot hold it, or "".
std::string_view obstacle_to_npy(const Layout& layout);

}  // namespace rewrite::data
