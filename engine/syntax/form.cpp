#include "syntax/form.hpp"

#include <algorithm>

#include <bit>

#include "syntax/literal.hpp"

namespace rewrite {
namespace {

void append(const Form& form, std::string& text) {
  switch (form.kind) {
    case Form::Kind::Name: text += form.text.text(); return;
    case Form::Kind::Integer:
      text += form.is_unsigned ? std::to_string(static_cast<std::uint64_t>(form.bits))
                               : std::to_string(form.bits);
      return;
    case Form::Kind::Float: text += float_literal(std::bit_cast<double>(form.bits)); return;
    case Form::Kind::String: text += string_literal(form.text.text()); return;
    case Form::Kind::List:
    case Form::Kind::Brackets:
      text += form.is_list() ? '(' : '[';
      for (const Form& item : form.items) {
        if (&item != form.items.data()) text += ' ';
        append(item, text);
      }
      text += form.is_list() ? ')' : ']';
  }
}

}  // namespace

bool mentions(const Form& form, Symbol name) {
  return form.is_name()
             ? form.text == name
             : std::ranges::any_of(form.items, [&](const Form& item) { return mentions(item, name); });
}

const Form* form_at(std::span<const Form> forms, Position position) {
  for (const Form& form : forms) {
    if (form.position == position) return &form;
    if (const Form* inside = form_at(form.items, position)) return inside;
  }
  return nullptr;
}

std::string to_string(const Form& form) {
  std::string text;
  append(form, text);
  return text;
}

}  // namespace rewrite
