#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "support/source.hpp"
#include "support/symbol.hpp"

namespace rewrite {

// An S-expression as it was read. `true`, `:` and `...` are names; `$inf`, `-$inf` and `$nan` are floats.
struct Form {
  enum class Kind : std::uint8_t { List, Brackets, Name, Integer, Float, String };

  Kind kind = Kind::List;
  bool is_unsigned = false;  // an Integer of 2^63 or more, which only `felt` takes
  Position position;
  Symbol text;            // a Name, or the contents of a String
  std::int64_t bits = 0;  // an Integer, or the bits of a Float
  std::span<const Form> items;

  bool is_list() const { return kind == Kind::List; }
  bool is_name() const { return kind == Kind::Name; }
  bool is(std::string_view name) const { return is_name() && text == name; }
  bool starts_with(std::string_view name) const { return is_list() && !items.empty() && items[0].is(name); }
  std::size_t size() const { return items.size(); }
  const Form& operator[](std::size_t index) const { return items[index]; }
};

// Whether the name stands anywhere in the form.
bool mentions(const Form& form, Symbol name);
// The outermost part of the forms that starts at this position, or null.
const Form* form_at(std::span<const Form> forms, Position position);

// On one line, as text that reads back.
std::string to_string(const Form& form);

}  // namespace rewrite
