#include "syntax/literal.hpp"

#include <fmt/format.h>

#include <array>
#include <cctype>
#include <charconv>
#include <cmath>

#include "support/utf8.hpp"

namespace rewrite {
namespace {

// Each of these takes what follows the backslash, and gives how much of that it has read.

std::size_t read_letter(std::string_view rest, std::string& text) {
  constexpr std::string_view letters = "ntrabfv\\\"'";
  constexpr std::string_view meanings = "\n\t\r\a\b\f\v\\\"'";
  const std::size_t index = letters.find(rest[0]);
  if (index == std::string_view::npos) return 0;
  text += meanings[index];
  return 1;
}

// `\&`, and white space between two backslashes, stand for nothing.
std::size_t read_gap(std::string_view rest, std::string& /*text*/) {
  if (rest[0] == '&') return 1;
  const std::size_t end = rest.find_first_not_of(" \t\n\v\f");
  return end != 0 && end != std::string_view::npos && rest[end] == '\\' ? end + 1 : 0;
}

std::size_t read_control(std::string_view rest, std::string& text) {
  if (rest.size() >= 2 && rest[0] == '^' && rest[1] >= '@' && rest[1] <= '_') {
    text += static_cast<char>(rest[1] - '@');
    return 2;
  }
  // In the order of their codes, which also tries SOH before SO. The last is 127.
  constexpr auto names = std::to_array<std::string_view>(
      {"NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "BEL", "BS",  "HT",  "LF",  "VT",
       "FF",  "CR",  "SO",  "SI",  "DLE", "DC1", "DC2", "DC3", "DC4", "NAK", "SYN", "ETB",
       "CAN", "EM",  "SUB", "ESC", "FS",  "GS",  "RS",  "US",  "SP",  "DEL"});
  for (std::size_t code = 0; code < names.size(); ++code) {
    if (!rest.starts_with(names[code])) continue;
    text += code + 1 == names.size() ? '\x7f' : static_cast<char>(code);
    return names[code].size();
  }
  return 0;
}

std::size_t read_code_point(std::string_view rest, std::string& text) {
  const int base = rest[0] == 'x' ? 16 : rest[0] == 'o' ? 8 : 10;
  const std::string_view digits = rest.substr(base == 10 ? 0 : 1, base == 16 ? 2 : std::string_view::npos);
  std::uint32_t code = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), code, base);
  return error == std::errc() && append_character(text, code) ? static_cast<std::size_t>(end - rest.data())
                                                              : 0;
}

}  // namespace

std::size_t read_escape(std::string_view escape, std::string& text) {
  if (escape.size() < 2) return 0;
  for (const auto read : {read_letter, read_gap, read_control, read_code_point}) {
    if (const std::size_t length = read(escape.substr(1), text)) return length + 1;
  }
  return 0;
}

std::string float_literal(double value, bool single) {
  if (std::isnan(value)) return "$nan";
  if (std::isinf(value)) return value > 0 ? "$inf" : "-$inf";
  // A float's digits are laid out as a double's, since versions of fmt differ on when a float gets an
  // exponent.
  const double shortest = single ? std::stod(fmt::format("{}", static_cast<float>(value))) : value;
  // A literal is read as a double and then narrowed, and rounding twice can miss.
  const bool reads_back = static_cast<float>(shortest) == static_cast<float>(value);
  const std::string text = fmt::format("{}", reads_back ? shortest : value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string string_literal(std::string_view text) {
  std::string result = "\"";
  for (const char byte : text) {
    switch (byte) {
      case '"': result += "\\\""; break;
      case '\\': result += "\\\\"; break;
      case '\n': result += "\\n"; break;
      case '\t': result += "\\t"; break;
      case '\r': result += "\\r"; break;
      default:
        if (std::iscntrl(static_cast<unsigned char>(byte)) != 0) {
          result += fmt::format("\\x{:02x}", static_cast<int>(byte));
        } else {
          result += byte;
        }
    }
  }
  return result + '"';
}

}  // namespace rewrite
