#pragma once

#include <cstdint>
#include <string_view>

namespace rewrite::inline v1 {

// How a file holds an argument or a result.
enum class DataFormat : std::uint8_t { Expression, Npy, Csv };

// By the extension, in any case.
DataFormat data_format_of(std::string_view path);

}  // namespace rewrite::inline v1
