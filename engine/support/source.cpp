#include "support/source.hpp"

#include <algorithm>
#include <limits>

#include "support/error.hpp"
#include "support/utf8.hpp"

namespace rewrite {
namespace {

// Drops a byte-order mark and turns CRLF and CR into LF, so that no later stage meets them.
void normalise(std::string& text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t next = kept; next < text.size(); ++next) {
    if (text[next] == '\r' && text[next + 1] == '\n') continue;
    text[kept++] = text[next] == '\r' ? '\n' : text[next];
  }
  text.resize(kept);
}

void index_text(SourceFile& file) {
  file.line_starts.push_back(0);
  for (auto end = file.text.find('\n'); end != std::string::npos; end = file.text.find('\n', end + 1)) {
    file.line_starts.push_back(static_cast<std::uint32_t>(end + 1));
  }
  file.continuation_bytes = continuation_bytes(file.text);
}

}  // namespace

const SourceFile& Sources::add(std::string name, std::string text) {
  normalise(text);
  // The end of a file has a position too.
  const std::size_t start = files_.empty() ? 1 : files_.back().start.offset + files_.back().text.size() + 1;
  if (start + text.size() >= std::numeric_limits<std::uint32_t>::max()) {
    fail({}, "cannot read {}: the input as a whole is larger than 4 GB", name);
  }
  SourceFile file{std::move(name), std::move(text), {static_cast<std::uint32_t>(start)}};
  index_text(file);
  return files_.emplace_back(std::move(file));
}

const SourceFile& Sources::file_of(Position position) const {
  static const SourceFile nowhere{.line_starts = {0}};
  const auto after = std::ranges::upper_bound(files_, position, {}, &SourceFile::start);
  return after == files_.begin() ? nowhere : *(after - 1);
}

Location Sources::locate(Position position) const {
  if (!position) return {};
  const SourceFile& file = file_of(position);
  const std::uint32_t offset = position.offset - file.start.offset;
  const auto next_line = std::ranges::upper_bound(file.line_starts, offset);
  const std::size_t begin = *(next_line - 1);
  const std::size_t end = next_line == file.line_starts.end() ? file.text.size() : *next_line - 1;
  const auto line = std::string_view(file.text).substr(begin, end - begin);
  const auto continuations = std::ranges::lower_bound(file.continuation_bytes, offset) -
                             std::ranges::lower_bound(file.continuation_bytes, begin);
  const std::size_t before = offset - begin - static_cast<std::size_t>(continuations);
  return {file.name, static_cast<int>(next_line - file.line_starts.begin()), static_cast<int>(before + 1),
          line};
}

std::string Sources::describe(Position position) const {
  if (!position) return "rewrite";
  const Location location = locate(position);
  return fmt::format("{}:{}:{}", location.file, location.line, location.column);
}

}  // namespace rewrite
