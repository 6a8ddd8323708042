#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace rewrite {

constexpr bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

constexpr std::size_t count_characters(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

// Where the character with this index starts, or the size of the text if it has no such character.
constexpr std::size_t offset_of_character(std::string_view text, std::size_t index) {
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    if (starts_character(text[offset]) && index-- == 0) return offset;
  }
  return text.size();
}

// At most that many characters of the text, and "..." if it has more.
inline std::string abridged(std::string_view text, std::size_t characters) {
  const std::size_t end = offset_of_character(text, characters);
  return std::string(text.substr(0, end)) + (end < text.size() ? "..." : "");
}

}  // namespace rewrite
