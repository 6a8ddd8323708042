#include "inspect/html.hpp"

#include "support/utf8.hpp"

namespace rewrite {

std::string escaped(std::string_view text) {
  constexpr char32_t first_control_picture = U'\u2400';
  std::string result;
  for (const char byte : text) {
    switch (byte) {
      case '&': result += "&amp;"; break;
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      case '"': result += "&quot;"; break;
      case '\n':
      case '\t': result += byte; break;
      default:
        if (const auto code = static_cast<unsigned char>(byte); code < ' ') {
          append_character(result, first_control_picture + code);
        } else {
          result += byte;
        }
    }
  }
  return result;
}

void Html::note(std::string_view message) { add("<p class=\"note\">{}</p>\n", escaped(message)); }

void Html::line(std::string_view element, std::string_view attributes, std::string_view content) {
  constexpr std::size_t longest_line = 2'000;
  add("<{0}{1}>{2}\n</{0}>", element, attributes, escaped(abridged(content, longest_line)));
}

void Html::end_listing(std::size_t lines) {
  if (lines > most_lines) add("<i>... and {} more lines</i>", lines - most_lines);
  add("</pre>\n");
}

}  // namespace rewrite
