#include "inspect/value_text.hpp"

#include <fmt/format.h>

#include "support/utf8.hpp"
#include "syntax/literal.hpp"

namespace rewrite {
namespace {

constexpr std::size_t longest_string = 40;
constexpr std::size_t room_for_value = 160;  // no further item is begun past this many bytes

class BriefWriter {
 public:
  explicit BriefWriter(bool single_precision) : single_precision_(single_precision) {}

  void write(const Value& value) {
    using Tag = Value::Tag;
    if (value.is_some()) {
      text += "some ";
      return write(value.unwrapped());
    }
    switch (value.tag()) {
      case Tag::Unit: text += "()"; break;
      case Tag::Integer: text += std::to_string(value.integer()); break;
      case Tag::Float: text += float_literal(value.floating(), single_precision_); break;
      case Tag::Bool: text += value.boolean() ? "true" : "false"; break;
      case Tag::Felt: text += std::to_string(value.felt()); break;
      case Tag::String: write_string(value.string().text()); break;
      case Tag::Missing: text += "missing"; break;
      case Tag::Tensor: write_rows(value, 0, value.extents()); break;
      case Tag::Tuple:
        text += '(';
        write_each(value.size(), SIZE_MAX, [&](std::size_t i) { write(value[i]); });
        text += value.size() == 1 ? ",)" : ")";
        break;
      default: text += "<function>";
    }
  }

  std::string text;

 private:
  void write_string(std::string_view whole) {
    const std::string_view start = whole.substr(0, offset_of_character(whole, longest_string));
    text += string_literal(start) + (start.size() < whole.size() ? "..." : "");
  }

  // Of the part of the tensor that has these extents, and starts at `first`.
  void write_rows(const Value& tensor, std::size_t first, std::span<const std::int64_t> extents) {
    if (extents.empty()) return write(tensor[first]);
    const auto rows = static_cast<std::size_t>(extents[0]);
    text += '[';
    write_each(rows, values_shown, [&](std::size_t row) {
      write_rows(tensor, first + row * element_count(extents.subspan(1)), extents.subspan(1));
    });
    text += ']';
  }

  template <class Write>
  void write_each(std::size_t count, std::size_t most, const Write& write_item) {
    for (std::size_t i = 0; i < count; ++i) {
      if (i > 0) text += ", ";
      if (i == most || text.size() > room_for_value) {
        text += "...";
        return;
      }
      write_item(i);
    }
  }

  bool single_precision_;
};

}  // namespace

std::string brief_text(const Value& value, bool single_precision) {
  BriefWriter writer(single_precision);
  writer.write(value);
  return std::move(writer.text);
}

}  // namespace rewrite
