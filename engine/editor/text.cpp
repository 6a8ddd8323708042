#include "editor/text.hpp"

#include <algorithm>

#include "syntax/reader.hpp"

namespace rewrite::editor {
namespace {

// Of the character that starts with this byte; 0 inside a character.
std::size_t utf16_units(char byte) {
  const auto bits = static_cast<unsigned char>(byte);
  return bits >= 0xF0 ? 2 : bits >= 0x80 && bits < 0xC0 ? 0 : 1;
}

bool starts_blank_or_comment(std::string_view text) {
  return text.substr(0, 1).find_first_of(" \t\n\v\f;") == 0 || text.starts_with("#|");
}

}  // namespace

Text::Text(const SourceFile& file, const Workspace& workspace)
    : file_(file), identity_(identity_of(file.name)) {
  const auto buffer = workspace.buffers.find(identity_);
  has_mark_ = buffer != workspace.buffers.end() && buffer->second->starts_with("\xEF\xBB\xBF");
}

Position Text::position_of(Point point) const {
  if (point.line >= file_.line_starts.size()) return end();
  const std::string& text = file_.text;
  std::size_t offset = file_.line_starts[point.line];
  for (std::size_t units = margin_of(point.line); offset < text.size() && text[offset] != '\n'; ++offset) {
    units += utf16_units(text[offset]);
    if (units > point.character && utf16_units(text[offset]) > 0) break;
  }
  return at(offset);
}

Point Text::point_of(Position position) const {
  const std::size_t offset = offset_of(position);
  const auto start = std::ranges::upper_bound(file_.line_starts, offset) - 1;
  const auto line = static_cast<std::size_t>(start - file_.line_starts.begin());
  std::size_t units = margin_of(line) + offset - *start;
  // A byte inside a character is no unit, except for the second of four.
  const auto& inner = file_.continuation_bytes;
  for (auto byte = std::ranges::lower_bound(inner, *start); byte != inner.end() && *byte < offset; ++byte) {
    if (*byte == 0 || utf16_units(file_.text[*byte - 1]) < 2) --units;
  }
  return {line, units};
}

Position Text::end_of(const Form& form) const {
  if (!form.is_list() && form.kind != Form::Kind::Brackets) return end_of_form(file_, form.position);
  return end_of_list(form.size() > 0 ? end_of(form.items.back()) : Position{form.position.offset + 1});
}

Position Text::end_of_list(Position after_items) const {
  std::string_view rest = between(after_items, end());
  while (starts_blank_or_comment(rest)) rest.remove_prefix(std::max<std::size_t>(token_size(rest), 1));
  return at(file_.text.size() - rest.size() + (rest.starts_with(')') || rest.starts_with(']') ? 1 : 0));
}

std::vector<const Form*> Text::forms_around(std::span<const Form> forms, Position position) const {
  std::vector<const Form*> path;
  while (true) {
    const auto after = std::ranges::upper_bound(forms, position, {}, &Form::position);
    if (after == forms.begin()) break;
    forms = path.emplace_back(&*(after - 1))->items;
  }
  // The position may lie past the innermost of those, and among the brackets that close the others.
  for (Position last = path.empty() ? position : end_of(*path.back()); last < position;
       last = end_of_list(last)) {
    const Form* passed = path.back();
    path.pop_back();
    if (path.empty() || passed != &path.back()->items.back()) break;
  }
  return path;
}

std::string_view Text::between(Position begin, Position end) const {
  return std::string_view(file_.text).substr(offset_of(begin), end.offset - begin.offset);
}

std::string_view Text::comment_above(Position position) const {
  const auto& starts = file_.line_starts;
  const std::size_t line = point_of(position).line;
  std::size_t first = line;
  while (first > 0 && file_.text[file_.text.find_first_not_of(" \t", starts[first - 1])] == ';') --first;
  return between(at(starts[first]), at(starts[line]));
}

}  // namespace rewrite::editor
