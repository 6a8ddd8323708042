#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "rewrite/limits.hpp"
#include "support/arena.hpp"
#include "support/error.hpp"
#include "syntax/form.hpp"

namespace rewrite {

// Adds the file, or standard input for "-", to `sources`. A failure is an Error at `wanted_at`.
const SourceFile& read_file(const std::filesystem::path& path, Position wanted_at, const Limits& limits,
                            Sources& sources);

// Its parts: the bytes as they are stored, and the name that messages give the file.
std::string read_bytes(const std::filesystem::path& path, Position wanted_at, const Limits& limits);
std::string name_of_file(const std::filesystem::path& path);
// What `read` gives. If that fails, the file joins the sources: it is still to be watched, and not written
// over.
std::string read_input(const std::string& name, Sources& sources, const std::function<std::string()>& read);

// Throws an Error at the first byte that is not UTF-8 text.
void require_utf8(const SourceFile& file);

// What could be made of a file.
struct Reading {
  struct Span {
    Position begin;
    Position end;
  };

  std::span<const Form> forms;
  std::vector<Problem> problems;
  std::vector<Span> damaged;  // the top-level forms that hold those problems, whose shape is a guess
};

// The top-level forms of a file, allocated in `arena`. It reads on after a mistake, and throws an Error only
// if whole declarations may have been lost.
Reading read_past_mistakes(const SourceFile& file, const Limits& limits, Arena& arena);

// The same, but it throws an Error with every problem found.
std::span<const Form> read_forms(const SourceFile& file, const Limits& limits, Arena& arena);

// Of the token, the blanks or the whole comment that the text starts with; 0 if there is none.
std::size_t token_size(std::string_view text);

// The position after the form that starts at `start`; or after its bracket, if that is never closed.
Position end_of_form(const SourceFile& file, Position start);

}  // namespace rewrite
