#include "support/utf8.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>

namespace rewrite {
namespace {

bool is_ascii(char byte) { return (static_cast<unsigned char>(byte) & 0x80U) == 0; }
bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

}  // namespace

std::string_view utf8_prefix(std::string_view bytes) {
  return {bytes.begin(),
          utf8::find_invalid(std::find_if_not(bytes.begin(), bytes.end(), is_ascii), bytes.end())};
}

std::size_t count_characters(std::string_view text) {
  text = utf8_prefix(text);
  return static_cast<std::size_t>(utf8::distance(text.begin(), text.end()));
}

std::size_t offset_of_character(std::string_view text, std::size_t index) {
  constexpr std::size_t longest_character = 4;
  text = utf8_prefix(index < text.size() ? text.substr(0, longest_character * index) : text);
  const auto* next = text.begin();
  for (; index > 0 && next != text.end(); --index) utf8::next(next, text.end());
  return static_cast<std::size_t>(next - text.begin());
}

std::vector<std::uint32_t> continuation_bytes(std::string_view text) {
  std::vector<std::uint32_t> offsets;
  for (const auto* byte = text.begin();
       (byte = std::find_if(byte, text.end(), is_continuation)) != text.end(); ++byte)
    offsets.push_back(static_cast<std::uint32_t>(byte - text.begin()));
  return offsets;
}

std::string abridged(std::string_view text, std::size_t characters) {
  const std::size_t end = offset_of_character(text, characters);
  return std::string(text.substr(0, end)) + (end < text.size() ? "..." : "");
}

char32_t first_character(std::string_view text) { return utf8::peek_next(text.begin(), text.end()); }

bool append_character(std::string& text, char32_t character) {
  try {
    utf8::append(character, std::back_inserter(text));
    return true;
  } catch (const utf8::invalid_code_point&) {
    return false;
  }
}

}  // namespace rewrite
