#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rewrite {

// The longest start of the bytes that is UTF-8. The next two functions look no further.
std::string_view utf8_prefix(std::string_view bytes);

std::size_t count_characters(std::string_view text);

// Where the character with this index starts, or where the text ends if it has no such character.
std::size_t offset_of_character(std::string_view text, std::size_t index);

// The offsets of the bytes that do not start a character.
std::vector<std::uint32_t> continuation_bytes(std::string_view text);

// At most that many characters of the text, and "..." if it has more.
std::string abridged(std::string_view text, std::size_t characters);

char32_t first_character(std::string_view text);

// False for a surrogate, or a number past the end of Unicode.
bool append_character(std::string& text, char32_t character);

}  // namespace rewrite
