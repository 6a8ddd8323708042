#include "explain/passage.hpp"

#include <algorithm>

#include "print/printer.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"

namespace rewrite {
namespace {

constexpr std::size_t largest_quoted_term = 40;
constexpr std::size_t longest_line = page_width;
constexpr std::ptrdiff_t block_width = page_width - 16;  // leaves room to indent it and to close its brackets

}  // namespace

Passage& Passage::operator<<(std::string_view words) {
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(' ', 1));
    words.remove_prefix(word.size());
    const bool is_punctuation = word.starts_with(',') || word.starts_with(':');
    if (is_punctuation || word == " ") {
      text_ += word;
    } else {
      add_whole(word);
    }
  }
  return *this;
}

Passage& Passage::operator<<(Term term) {
  const std::string flat = to_string(term, largest_quoted_term);
  if (indent_ + count_characters(flat) < longest_line) {
    add_whole(flat);
    return *this;
  }
  const std::string block = to_pretty_string(term, largest_quoted_term, block_width);
  for (const std::string_view line : lines_in(block)) {
    if (column() > indent_ || ends_in_block_) break_line();
    const std::size_t depth = std::min(line.find_first_not_of(' '), line.size());
    text_.append(depth, ' ');
    ends_in_block_ = false;
    *this << line.substr(depth);  // a type may be longer than a line
  }
  ends_in_block_ = true;
  return *this;
}

std::size_t Passage::column() const {
  return count_characters(std::string_view(text_).substr(text_.rfind('\n') + 1));
}

// One place is kept for a comma.
void Passage::add_whole(std::string_view piece) {
  const bool is_full = column() > indent_ && column() + count_characters(piece) >= longest_line;
  if (std::exchange(ends_in_block_, false) || is_full) {
    break_line();
    if (piece.starts_with(' ')) piece.remove_prefix(1);
  }
  text_ += piece;
}

void Passage::break_line() {
  text_.erase(text_.find_last_not_of(' ') + 1);
  text_ += '\n';
  text_.append(indent_, ' ');
}

}  // namespace rewrite
