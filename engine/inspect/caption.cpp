#include "inspect/caption.hpp"

#include <cctype>

#include "support/utf8.hpp"
#include "syntax/reader.hpp"

namespace rewrite {
namespace {

constexpr std::size_t longest_caption = 160;

// It reads no further than it shows, so the captions of nested calls take linear time.
class CaptionReader {
 public:
  CaptionReader(const SourceFile& file, Position start)
      : file_(file), rest_(std::string_view(file.text).substr(start.offset - file.start.offset)) {}

  Caption read(Position until) {
    Caption caption;
    const bool is_list = accept("(");
    copy_form(caption.head);
    while (is_list && !is_full(caption.operands) && !accept(")") && position() != until && !rest_.empty()) {
      if (!caption.operands.empty()) caption.operands += ", ";
      copy_operand(caption.operands);
    }
    return {abridged(caption.head, longest_caption), abridged(caption.operands, longest_caption)};
  }

 private:
  static bool is_full(const std::string& text) { return text.size() > 4 * longest_caption; }
  Position position() const {
    return {file_.start.offset + static_cast<std::uint32_t>(file_.text.size() - rest_.size())};
  }
  std::string_view token() const { return rest_.substr(0, std::max<std::size_t>(token_size(rest_), 1)); }

  bool skip_blanks() {
    const std::size_t before = rest_.size();
    while (!rest_.empty() && (std::isspace(static_cast<unsigned char>(rest_[0])) != 0 || rest_[0] == ';' ||
                              rest_.starts_with("#|")))
      rest_.remove_prefix(token().size());
    return rest_.size() < before;
  }

  bool accept(std::string_view wanted) {
    skip_blanks();
    if (token() != wanted) return false;
    rest_.remove_prefix(wanted.size());
    return true;
  }

  void copy_form(std::string& text) {
    skip_blanks();
    for (int depth = 0; !rest_.empty() && !is_full(text);) {
      const std::string_view next = token();
      text += next;
      rest_.remove_prefix(next.size());
      if (next == "(" || next == "[") ++depth;
      if (next == ")" || next == "]") --depth;
      if (depth <= 0) return;
      if (skip_blanks()) text += ' ';
    }
  }

  void copy_operand(std::string& text) {
    const std::string_view start = rest_;
    if (!accept("(") || !accept("lam")) {
      rest_ = start;
      return copy_form(text);
    }
    skip_blanks();
    rest_.remove_prefix(end_of_form(file_, position()).offset - position().offset);
    copy_form(text);
    accept(")");
  }

  const SourceFile& file_;
  std::string_view rest_;
};

}  // namespace

Caption caption_at(const SourceFile& file, Position call, Position until) {
  return CaptionReader(file, call).read(until);
}

}  // namespace rewrite
