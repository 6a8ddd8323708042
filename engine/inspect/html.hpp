#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace rewrite {

// Of a listing on a page.
constexpr std::size_t most_lines = 5'000;

// As the text of an element or of a quoted attribute. A control character becomes its picture.
std::string escaped(std::string_view text);

class Html {
 public:
  template <class... Arguments>
  void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text += fmt::format(format, std::forward<Arguments>(arguments)...);
  }
  void note(std::string_view message);
  // One line of a listing, abridged if it is long.
  void line(std::string_view element, std::string_view attributes, std::string_view content);
  // Closes a listing that has so many lines in all.
  void end_listing(std::size_t lines);

  std::string text;
};

}  // namespace rewrite
