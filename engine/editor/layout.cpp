// The outline and the formatting of a file, which need only its syntax.
#include "editor/analysis.hpp"
#include "syntax/format.hpp"
#include "syntax/reader.hpp"

namespace rewrite::editor {
namespace {

std::optional<Heading> heading_of(const Form& written, const Text& text) {
  const Form* form = &written;
  while (form->starts_with("forall") && form->size() == 3) form = &form->items.back();
  const auto topic = topic_of(*form);
  if (!topic || topic == Topic::Other || form->size() < 2) return std::nullopt;
  const Form& title = topic == Topic::Type ? declared_type_name(*form) : (*form)[1];
  std::string name = to_string(title);
  if (topic == Topic::Derivation)
    name = to_string({.kind = Form::Kind::Brackets, .items = form->items.subspan(1)});
  // An editor takes no name that is blank.
  if (title.kind == Form::Kind::String &&
      title.text.text().find_first_not_of(" \t\n") != std::string_view::npos)
    name = title.text.text();
  return Heading{name, sort_of(*topic), to_string((*form)[0]), text.span_of(written), text.span_of(title)};
}

std::string with_crlf(std::string_view text) {
  std::string result;
  for (const char byte : text) result += byte == '\n' ? "\r\n" : std::string(1, byte);
  return result;
}

}  // namespace

std::vector<Heading> outline(const Workspace& workspace, const Path& file) {
  Sources sources;
  Arena arena;
  const Text text(sources.add(file, workspace.text_of(file)), workspace);
  std::vector<Heading> headings;
  std::vector<Problem> shown_as_errors;
  collecting(shown_as_errors, [&] {
    for (const Form& form : read_past_mistakes(text.file(), workspace.job.limits, arena).forms) {
      if (auto heading = heading_of(form, text)) headings.push_back(std::move(*heading));
    }
  });
  return headings;
}

// How lines end, and whether there is a byte-order mark, is left to the editor.
std::optional<Remark> formatted(const Workspace& workspace, const Path& file) {
  Sources sources;
  const std::string typed = workspace.text_of(file);
  const Text text(sources.add(file, typed), workspace);
  std::string laid_out = text.file().text;
  std::vector<Problem> shown_as_errors;
  collecting(shown_as_errors, [&] { laid_out = format_source(text.file(), workspace.job.limits); });
  if (laid_out == text.file().text) return std::nullopt;
  return Remark{text.span(text.file().start, text.end()),
                typed.find("\r\n") != std::string::npos ? with_crlf(laid_out) : laid_out};
}

}  // namespace rewrite::editor
