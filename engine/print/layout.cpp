#include "print/layout.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace rewrite {
namespace {

constexpr std::ptrdiff_t deepest_indent = 48;

bool is_atom(const Form& form) { return !form.is_list() || form.items.empty(); }

// What is left of `room` after the form on one line. It stops looking once that is negative.
std::ptrdiff_t room_after(const Form& form, std::ptrdiff_t room) {
  if (form.is_name()) return room - std::ssize(form.text.text());
  if (is_atom(form)) return room - std::ssize(to_string(form));
  --room;
  for (const Form& item : form.items) {
    if (room < 0) break;
    room = room_after(item, room) - 1;
  }
  return room;
}

// How many items of a form with a body stay on its first line; 0 for any other list.
std::size_t header_size(const Form& form) {
  static constexpr std::array<std::pair<std::string_view, std::size_t>, 12> headers{{
      {"def", 4},
      {"edef", 4},
      {"producer", 4},
      {"consumer", 4},
      {"transformer", 5},
      {"forall", 2},
      {"lam", 2},
      {"let", 2},
      {"if", 2},
      {"assert", 2},
      {"loop", 3},
      {"$join", 2},
  }};
  for (const auto& [head, size] : headers) {
    if (form.starts_with(head)) return size;
  }
  return 0;
}

bool is_option(const Form& form) { return form.is_name() && form.text.text().starts_with(':'); }

class Layout {
 public:
  Layout(std::ptrdiff_t width, const Placed& placed) : width_(width), placed_(placed) {}

  // `indent` is where the list would start if it were not hanging off the end of a line.
  void write(const Form& form, std::ptrdiff_t indent) {
    const bool always_breaks = form.starts_with("def") || form.starts_with("let");
    if (is_atom(form) || (!always_breaks && fits(form))) {
      if (placed_) place_on_line(form, text.size());
      text += to_string(form);
      return;
    }
    if (placed_) placed_(form, text.size());
    text += '(';
    write(form[0], column());
    if (form[0].is_list()) {
      write_lines(form, 1, indent + 1);
    } else {
      write_operands(form, indent);
    }
    text += ')';
  }

  std::string text;

 private:
  std::ptrdiff_t column() const { return static_cast<std::ptrdiff_t>(text.size() - line_start_); }
  bool fits(const Form& form) const { return room_after(form, width_ - column()) >= 0; }

  // Gives the offset after the form.
  std::size_t place_on_line(const Form& form, std::size_t offset) const {
    if (is_atom(form)) return offset + to_string(form).size();
    placed_(form, offset);
    for (const Form& item : form.items) offset = place_on_line(item, offset + 1);
    return offset + 1;
  }

  void write_operands(const Form& form, std::ptrdiff_t indent) {
    const std::size_t header = std::min(header_size(form), form.size());
    std::size_t next = 1;
    for (; next < header && column() < width_; ++next) {
      text += ' ';
      write(form[next], column());
    }
    if (header == 0 && !form.starts_with("stream")) {
      for (; next + 1 < form.size() && is_atom(form[next]) && fits(form[next]); ++next) {
        text += ' ' + to_string(form[next]);
      }
      const bool is_last = next + 1 == form.size() && column() < deepest_indent;
      if (is_last && (form[next].starts_with("lam") || next == 1)) {
        text += ' ';
        write(form[next], form[next].starts_with("lam") ? indent : column());
        return;
      }
    }
    write_lines(form, next, indent + 2);
  }

  // One item a line, except that an option keeps its value and a run of operands that are atoms fills lines.
  void write_lines(const Form& form, std::size_t first, std::ptrdiff_t indent) {
    const bool fills = header_size(form) == 0;
    for (std::size_t next = first; next < form.size(); ++next) {
      const Form& previous = form[next - 1];
      const bool is_value = is_option(previous) && !is_option(form[next]);
      if (is_value || (fills && is_atom(previous) && is_atom(form[next]) && fits(form[next]))) {
        text += ' ';
      } else {
        text += '\n';
        line_start_ = text.size();
        text.append(static_cast<std::size_t>(std::min(indent, deepest_indent)), ' ');
      }
      write(form[next], column());
    }
  }

  std::ptrdiff_t width_;
  const Placed& placed_;
  std::size_t line_start_ = 0;
};

}  // namespace

std::string lay_out(const Form& form, std::ptrdiff_t width, const Placed& placed) {
  Layout layout(width, placed);
  layout.write(form, 0);
  return std::move(layout.text);
}

}  // namespace rewrite
