#include "testing/diff.hpp"

#include <fmt/format.h>

#include <dtl/dtl.hpp>

#include "support/text.hpp"

namespace rewrite {

std::vector<LineEdit> line_edits(const std::vector<std::string_view>& from,
                                 const std::vector<std::string_view>& to) {
  dtl::Diff<std::string_view> diff(from, to);
  diff.compose();
  std::vector<LineEdit> edits;
  std::size_t next_from = 0;
  std::size_t next_to = 0;
  std::ptrdiff_t added = 0;  // since the last line that was kept
  for (const auto& [line, edit] : diff.getSes().getSequence()) {
    if (edit.type == dtl::SES_DELETE) {
      edits.insert(edits.end() - added, {LineEdit::Kind::Removed, next_from++});
    } else if (edit.type == dtl::SES_ADD) {
      edits.push_back({LineEdit::Kind::Added, next_to++});
      ++added;
    } else {
      edits.push_back({LineEdit::Kind::Kept, next_to++});
      ++next_from;
      added = 0;
    }
  }
  return edits;
}

std::string line_diff(std::string_view from, std::string_view to) {
  const std::vector<std::string_view> before = lines_in(from);
  const std::vector<std::string_view> after = lines_in(to);
  std::string text;
  for (const auto [kind, line] : line_edits(before, after)) {
    text += kind == LineEdit::Kind::Removed
                ? fmt::format("  - {}\n", before[line])
                : fmt::format("  {} {}\n", kind == LineEdit::Kind::Added ? '+' : ' ', after[line]);
  }
  return text;
}

}  // namespace rewrite
