#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace rewrite {

// A byte of some source file. Files occupy disjoint ranges of offsets, and 0 is nowhere.
struct Position {
  std::uint32_t offset = 0;

  explicit operator bool() const { return offset != 0; }
  friend auto operator<=>(Position, Position) = default;
};

struct SourceFile {
  std::string name;  // as the user spelled it
  std::string text;
  Position start;
  std::vector<std::uint32_t> line_starts;
  std::vector<std::uint32_t> continuation_bytes;  // so that a column is found without scanning its line
};

struct Location {
  std::string_view file;
  int line = 0;    // from 1
  int column = 0;  // from 1, in characters
  std::string_view line_text;
};

class Sources {
 public:
  // Drops a byte-order mark, and makes every line end in LF.
  const SourceFile& add(std::string name, std::string text);
  const std::deque<SourceFile>& files() const { return files_; }
  const SourceFile& file_of(Position position) const;
  Location locate(Position position) const;
  // "file:line:column"
  std::string describe(Position position) const;

 private:
  std::deque<SourceFile> files_;
};

}  // namespace rewrite
