#include "syntax/literal.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cmath>

namespace rewrite {

std::string float_literal(double value, bool single) {
  if (std::isnan(value)) return "$nan";
  if (std::isinf(value)) return value > 0 ? "$inf" : "-$inf";
  std::string text = single ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
  // A literal is read as a double and then narrowed, and rounding twice can miss.
  if (single && static_cast<float>(std::stod(text)) != static_cast<float>(value)) {
    text = fmt::format("{}", value);
  }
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
