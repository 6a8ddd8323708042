#pragma once

#include <string>
#include <string_view>

#include "ir/term.hpp"

namespace rewrite {

// Words and terms, filled into lines of ordinary length. A term is not broken if a line can hold it, and
// otherwise is laid out as `opt` would.
class Passage {
 public:
  // `start` is never broken. Further lines begin with `indent` spaces.
  Passage(std::string start, std::size_t indent) : text_(std::move(start)), indent_(indent) {}

  Passage& operator<<(std::string_view words);
  Passage& operator<<(Term term);

  std::string lines() const { return text_ + '\n'; }

 private:
  std::size_t column() const;
  void add_whole(std::string_view piece);
  void break_line();

  std::string text_;
  std::size_t indent_;
  bool ends_in_block_ = false;
};

}  // namespace rewrite
