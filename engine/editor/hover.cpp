#include <fmt/ranges.h>

#include <algorithm>

#include "editor/names.hpp"
#include "editor/signature.hpp"

namespace rewrite::editor {
namespace {

constexpr std::size_t most_hover_lines = 8;

void add_line(std::vector<std::string>& lines, std::string line) {
  if (lines.size() < most_hover_lines && std::ranges::count(lines, line) == 0)
    lines.push_back(std::move(line));
}

// A line for the variable as it is written, and one for each other type that an instance gives it.
void describe_variable(const Analysis& analysis, const Name& name, std::vector<std::string>& lines) {
  for (const Mentions::Local& local : analysis.mentions.locals) {
    if (local.at == name.targets[0])
      add_line(lines, fmt::format("{} : {}", name.text.text(), type_of(local)));
  }
}

void describe_declared(const Analysis& analysis, const Name& name, std::vector<std::string>& lines) {
  for (const Position target : name.targets) {
    const TopLevel& top = *analysis.top_at(target);
    const std::string_view comment = analysis.text_at(target).comment_above(top.written->position);
    add_line(lines, std::string(comment) + signature_of(top));
  }
  // What a polymorphic function is at this call.
  for (const Mentions::FunctionUse& use : analysis.mentions.function_uses) {
    const auto callees = analysis.mentions.callees.find(use.call.offset);
    if (use.written.position != name.at || callees == analysis.mentions.callees.end()) continue;
    for (const Function* callee : callees->second) {
      if (!callee->argument.is_generic() && callee->declaration->is_polymorphic())
        add_line(lines,
                 fmt::format("; here {} -> {}", to_string(callee->argument), to_string(callee->result)));
    }
  }
}

// The innermost expression, or the one whose keyword the point is on.
std::optional<Remark> describe_expression(const Analysis& analysis, Position position) {
  const std::vector<const Form*> around = analysis.forms_around(position);
  if (around.empty()) return std::nullopt;
  const Form* form = around.back();
  if (around.size() > 1 && form->is_name() && form == around.end()[-2]->items.data()) form = around.end()[-2];
  std::vector<std::string> lines;
  for (const Mentions::Expression* each : analysis.elaborations_of(*form)) {
    if (each->term && !each->term.type().is(TypeKind::Unknown)) add_line(lines, to_string(each->term.type()));
  }
  if (lines.empty()) return std::nullopt;
  return Remark{analysis.text().span_of(*form), fmt::to_string(fmt::join(lines, "\n"))};
}

}  // namespace

std::optional<Remark> hover(const Workspace& workspace, const Path& file, Point point) {
  Analysis analysis(workspace, file);
  const Names names(analysis);
  const Name* name = names.at(point);
  if (name == nullptr || name->targets.empty())
    return describe_expression(analysis, analysis.text().position_of(point));
  std::vector<std::string> lines;
  (name->sort == Sort::Variable ? describe_variable : describe_declared)(analysis, *name, lines);
  return Remark{analysis.span_at(name->at), fmt::to_string(fmt::join(lines, "\n"))};
}

}  // namespace rewrite::editor
