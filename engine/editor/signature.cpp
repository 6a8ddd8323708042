#include "editor/signature.hpp"

#include "print/layout.hpp"
#include "support/error.hpp"

namespace rewrite::editor {
namespace {

std::string without_body(const Form& form) {
  if (form.starts_with("forall"))
    return fmt::format("(forall {} {})", to_string(form[1]), without_body(form[2]));
  const std::size_t head = form.starts_with("transformer") || form.starts_with("consumer") ? 5 : 4;
  return to_string({.items = form.items.first(std::min(head, form.size()))});
}

}  // namespace

std::string signature_of(const TopLevel& top) {
  const auto topic = topic_of(*top.form);
  return topic == Topic::Function || topic == Topic::Fact ? without_body(*top.written)
                                                          : lay_out(*top.written);
}

std::string type_of(const Mentions::Local& local) {
  const Binding& binding = local.binding;
  if (binding.kind == Binding::Kind::Function)
    return fmt::format("the function {}", binding.function.name.text());
  if (binding.kind == Binding::Kind::Exit) return "a way out of the step";
  if (binding.terms.empty()) return "an empty sequence";
  const Type type = binding.terms[0].type();
  return (type.is(TypeKind::Unknown) ? "not known here" : to_string(type)) +
         (binding.is_sequence ? " ..." : "");
}

}  // namespace rewrite::editor
