#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "rewrite/limits.hpp"
#include "support/arena.hpp"
#include "syntax/form.hpp"

namespace rewrite {

// Adds the file, or standard input for "-", to `sources`. A failure is an Error at `wanted_at`.
const SourceFile& read_file(const std::filesystem::path& path, Position wanted_at, const Limits& limits,
                            Sources& sources);

// Throws an Error at the first byte that is not UTF-8 text.
void require_utf8(const SourceFile& file);

// The top-level forms of a file, allocated in `arena`. Throws an Error with every problem found.
std::span<const Form> read_forms(const SourceFile& file, const Limits& limits, Arena& arena);

}  // namespace rewrite
