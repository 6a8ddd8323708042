#pragma once

#include <span>
#include <vector>

#include "editor/workspace.hpp"
#include "syntax/form.hpp"

namespace rewrite::editor {

// A file's text, between the engine's positions and an editor's points.
class Text {
 public:
  Text(const SourceFile& file, const Workspace& workspace);

  // A point past the end of its line, or of the text, is taken to be at that end.
  Position position_of(Point point) const;
  Point point_of(Position position) const;
  Span span(Position begin, Position end) const { return {identity_, point_of(begin), point_of(end)}; }
  Span span_of(const Form& form) const { return span(form.position, end_of(form)); }

  // A list that is never closed ends where the next form starts.
  Position end_of(const Form& form) const;
  // The forms that hold the position or end at it, outermost first.
  std::vector<const Form*> forms_around(std::span<const Form> forms, Position position) const;

  Position end() const { return at(file_.text.size()); }
  std::string_view between(Position begin, Position end) const;
  // The lines of comment that stand just above the position's line.
  std::string_view comment_above(Position position) const;

  const SourceFile& file() const { return file_; }
  const Path& identity() const { return identity_; }

 private:
  Position end_of_list(Position after_items) const;
  std::size_t offset_of(Position position) const { return position.offset - file_.start.offset; }
  Position at(std::size_t offset) const { return {file_.start.offset + static_cast<std::uint32_t>(offset)}; }
  std::size_t margin_of(std::size_t line) const { return line == 0 && has_mark_ ? 1 : 0; }

  const SourceFile& file_;
  Path identity_;
  bool has_mark_;  // an editor counts a byte-order mark only if it has kept that in its buffer
};

}  // namespace rewrite::editor
