#include "print/layout.hpp"

#include "syntax/layout.hpp"

namespace rewrite {
namespace {

Phrase phrase_of(const Form& form) {
  if (form.items.empty()) return {.text = to_string(form)};
  Phrase list{.text = form.is_list() ? "(" : "["};
  list.items.reserve(form.size());
  for (const Form& item : form.items) list.items.push_back(phrase_of(item));
  return list;
}

// Follows the form through its text, to which the layout added only white space. Gives the offset after it.
std::size_t follow(const Form& form, std::string_view text, std::size_t offset, const Placed& placed) {
  offset = text.find_first_not_of(" \n", offset);
  if (form.items.empty()) return offset + to_string(form).size();
  placed(form, offset);
  ++offset;
  for (const Form& item : form.items) offset = follow(item, text, offset, placed);
  return offset + 1;
}

}  // namespace

std::string lay_out(const Form& form, std::ptrdiff_t width, const Placed& placed) {
  std::string text = lay_out(phrase_of(form), {.width = width, .is_airy = true});
  if (placed) follow(form, text, 0, placed);
  return text;
}

}  // namespace rewrite
