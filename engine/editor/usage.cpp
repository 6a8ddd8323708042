// Definitions and references.
#include "editor/usage.hpp"

#include <algorithm>

namespace rewrite::editor {
namespace {

void find_unread(const Analysis& analysis, const Names& names, const Form& form, Symbol spelling,
                 std::vector<Span>& unread) {
  for (std::size_t i = 0; i < form.size(); ++i) {
    const Form& item = form[i];
    // The parameters of an edef bind nothing.
    const bool is_parameter = i + 1 < form.size() && form[i + 1].is(":");
    if (item.is_name() && item.text == spelling && !is_parameter && !names.all().contains(item.position))
      unread.push_back(analysis.span_at(item.position));
    find_unread(analysis, names, item, spelling, unread);
  }
}

}  // namespace

Usage::Usage(const Workspace& workspace, const Path& file, Slice<Symbol> spellings) : root(file) {
  Analysis analysis(workspace, file);
  const Names names(analysis);
  for (const auto& [at, name] : names.all()) {
    if (std::ranges::count(spellings, name.text) > 0)
      uses[analysis.span_at(at)] = {name.text, targets_of(analysis, name)};
  }
  for (const TopLevel& top : analysis.mentions.tops) {
    if (top.origin == Origin::Library) shipped.insert(analysis.text_at(top.file->start).identity());
    if (analysis.is_users(top)) find_unread(analysis, names, *top.written, spellings[0], unread);
  }
  errors = analysis.errors.size() + analysis.test_errors.size();
  if (errors > 0) first_error = (analysis.errors.empty() ? analysis.test_errors : analysis.errors)[0].message;
}

std::vector<Path> possible_users(const Workspace& workspace, const Path& file, const Analysis& analysis,
                                 const Name& name) {
  std::vector<Path> users{file};
  if (name.sort == Sort::Variable) return users;
  // Every file may use the library, and loading them all would take long.
  const bool is_shipped = std::ranges::all_of(
      name.targets, [&](Position target) { return analysis.top_at(target)->origin == Origin::Library; });
  std::vector<Problem> unreadable;
  for (const Path& other : workspace.files()) {
    const bool is_open = workspace.buffers.contains(other);
    if (other == analysis.text().identity() || (is_shipped && !is_open)) continue;
    collecting(unreadable, [&] {
      const std::string text = workspace.text_of(other);
      // What it imports may use the name, and mean by it what another of its imports declares.
      const bool imports = text.find("import") != std::string::npos;
      const bool sees_others = is_shipped || !workspace.job.program.empty() || !workspace.job.rules.empty();
      if (imports || (sees_others && text.find(name.text.text()) != std::string::npos))
        users.push_back(other);
    });
  }
  return users;
}

std::set<Span> targets_of(const Analysis& analysis, const Name& name) {
  std::set<Span> targets;
  for (const Position target : name.targets) targets.insert(analysis.span_at(target));
  return targets;
}

bool overlap(const std::set<Span>& some, const std::set<Span>& others) {
  return std::ranges::any_of(some, [&](const Span& each) { return others.contains(each); });
}

std::vector<Span> definitions(const Workspace& workspace, const Path& file, Point point) {
  Analysis analysis(workspace, file);
  const Text& text = analysis.text();
  const Position position = text.position_of(point);
  for (const auto& [written, imported] : analysis.mentions.imports) {
    if (text.file().start <= written->position && written->position <= position &&
        position <= text.end_of(*written))
      return {{analysis.text_at(imported->start).identity()}};
  }
  const Names names(analysis);
  const Name* name = names.at(point);
  const std::set<Span> targets = name != nullptr ? targets_of(analysis, *name) : std::set<Span>();
  return {targets.begin(), targets.end()};
}

std::vector<Span> references(const Workspace& workspace, const Path& file, Point point,
                             bool with_definitions) {
  Analysis analysis(workspace, file);
  const Names names(analysis);
  const Name* name = names.at(point);
  if (name == nullptr || name->targets.empty()) return {};
  const std::set<Span> targets = targets_of(analysis, *name);
  std::set<Span> found;
  for (const Path& user : possible_users(workspace, file, analysis, *name)) {
    for (const auto& [span, use] : Usage(workspace, user, {name->text}).uses) {
      if (overlap(use.targets, targets) && (with_definitions || !targets.contains(span))) found.insert(span);
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace rewrite::editor
