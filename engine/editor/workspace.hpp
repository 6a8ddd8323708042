#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "rewrite/job.hpp"

namespace rewrite::editor {

using Path = std::filesystem::path;

// Between two characters of a text, as editors count: from 0, and in UTF-16 units.
struct Point {
  std::size_t line = 0;
  std::size_t character = 0;

  friend auto operator<=>(const Point&, const Point&) = default;
};

struct Span {
  Path file;  // its identity_of(), or empty for nowhere
  Point begin;
  Point end;

  friend auto operator<=>(const Span&, const Span&) = default;
};

// The same for every path that leads to one file.
Path identity_of(const Path& path);

// The files as the user sees them. A copy is cheap, and later edits leave it as it is.
struct Workspace {
  Job job;  // what is read with every file
  std::vector<Path> folders;
  std::map<Path, std::shared_ptr<const std::string>> buffers;  // by identity

  // The text of the file's buffer, or else of the file on disk. Throws an Error if there is neither.
  std::string text_of(const Path& file) const;
  void set_text(const Path& file, std::string text);
  // The buffers, and the source files in the folders, by identity.
  std::vector<Path> files() const;
};

}  // namespace rewrite::editor
