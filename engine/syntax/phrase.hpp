#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rewrite {

// The comments that follow one another on a line, as they were written.
struct Remark {
  enum class Place : std::uint8_t {
    Trailing,  // ends the line of the token before it
    OwnLine,
    Inline,  // has a token after it on its line
  };

  std::string_view text;
  Place place = Place::OwnLine;
  bool follows_blank_line = false;
};

// An S-expression as it is to be written: its spellings and its comments, with no white space.
struct Phrase {
  // How a list is broken, if it has to be; see shape.hpp.
  enum class Shape : std::uint8_t { Word, Call, Body, Declaration, Parameters, Column };

  std::string text;  // an atom, or the opening bracket
  std::vector<Phrase> items;
  std::vector<Remark> before;
  std::vector<Remark> before_closing;

  // Found by measure().
  Shape shape = Shape::Word;
  std::uint8_t header = 1;    // how many items belong on the first line
  std::ptrdiff_t width = 0;   // on one line
  std::ptrdiff_t needed = 0;  // to be broken without being cramped

  bool is_list() const { return text == "(" || text == "["; }
  bool is_word() const { return shape == Shape::Word; }
  std::string_view head() const { return items.empty() ? std::string_view() : items[0].text; }
  bool is_option() const { return text.size() > 1 && text[0] == ':'; }
  bool is_ellipsis() const { return text == "..."; }
};

}  // namespace rewrite
