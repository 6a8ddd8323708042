#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "support/source.hpp"

namespace rewrite {

bool is_file(const std::filesystem::path& path);
// As `default` is, and `own.toml` and `./own` are not.
bool is_pipeline_name(const std::filesystem::path& path);

// The files in a directory with this extension, in order of name.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& directory,
                                            std::string_view extension);

// A file that was looked for is still an input, which `--watch` waits for.
void note_missing(const std::filesystem::path& path, Sources& sources);

}  // namespace rewrite
