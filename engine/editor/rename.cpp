// Note [Renaming]
// No rule of scope is repeated here. The edit is made on a copy of the workspace, each program that it
// touches is read again, and every name that is spelled in the old or the new way must still lead to the same
// declarations.
#include <algorithm>

#include "editor/usage.hpp"
#include "front/declarations.hpp"
#include "support/utf8.hpp"
#include "syntax/reader.hpp"

namespace rewrite::editor {
namespace {

std::string place_of(const Span& span) {
  return fmt::format("{}:{}", span.file.filename().string(), span.begin.line + 1);
}

const Name& name_to_rename(const Analysis& analysis, const Names& names, Point point) {
  const Name* name = names.at(point);
  if (name == nullptr || name->targets.empty() || name->sort == Sort::Rule || name->sort == Sort::Test)
    fail({}, "only a variable, function, type or fact that is declared can be renamed");
  const std::string_view text = name->text.text();
  for (const Position target : name->targets) {
    const TopLevel& top = *analysis.top_at(target);
    if (top.origin == Origin::Library) fail({}, "`{}` belongs to the shipped library", text);
    if (name->sort != Sort::Function) continue;
    const Form& declared = (*top.form)[1];
    if (!declared.is_name() && is_prefix(declared[0]) && declared[0].position == target)
      fail({}, "`{}` names a kind of derivative", text);
    if (text == "main") fail({}, "a program starts at `main`");
    const auto gives_meaning = [](const Form& item) { return item.is(":means") || item.is(":cpp"); };
    if (top.form->starts_with("edef") && std::ranges::none_of(top.form->items, gives_meaning))
      fail({}, "`{}` is defined in C++ under this name; give it a `:cpp` first", text);
  }
  return *name;
}

void require_name(const std::string& text, Sort sort, const Limits& limits) {
  Sources sources;
  Arena arena;
  std::span<const Form> forms;
  std::vector<Problem> problems;
  collecting(problems, [&] { forms = read_forms(sources.add("", text), limits, arena); });
  if (forms.size() != 1 || !forms[0].is(text) || text == "..." || text == "_" || text.starts_with(':') ||
      text.starts_with('\''))
    fail({}, "`{}` is not a name", abridged(text, 40));
  if (is_reserved(text) || (sort == Sort::Function && text == "main")) fail({}, "`{}` is reserved", text);
}

// A syntax error may hide a use, or the import that leads to it, from every reading.
void require_legible(const Workspace& workspace, const Path& file, const std::set<Span>& spans,
                     Symbol spelling) {
  Sources sources;
  const SourceFile& source = sources.add(file, workspace.text_of(file));
  const auto spells = [&](std::string_view word) { return source.text.find(word) != std::string::npos; };
  const auto is_related = [&](const Span& span) {
    return span.file == identity_of(file) || spells(span.file.filename().string());
  };
  if (!spells(spelling.text()) || std::ranges::none_of(spans, is_related)) return;
  Arena arena;
  std::vector<Problem> problems;
  collecting(problems, [&] { read_forms(source, workspace.job.limits, arena); });
  if (!problems.empty())
    fail({}, "a syntax error in {} may hide a use of `{}`; mend that first", file.filename().string(),
         spelling.text());
}

// A name that may mean either of two declarations ties them together.
std::set<Span> uses_tied_to(std::set<Span> targets, const std::vector<Usage>& usages, Symbol spelling) {
  std::set<Span> tied;
  for (std::size_t count = 0; std::exchange(count, targets.size()) != targets.size();) {
    for (const Usage& usage : usages) {
      for (const auto& [span, use] : usage.uses) {
        if (use.text != spelling || !overlap(use.targets, targets)) continue;
        for (const Span& target : use.targets) {
          if (usage.shipped.contains(target.file))
            fail({}, "at {}, `{}` may also mean the shipped library's", place_of(span), spelling.text());
          targets.insert(target);
        }
        tied.insert(span);
      }
    }
  }
  return tied;
}

Workspace with_edits(const Workspace& workspace, const std::set<Span>& spans, std::string_view name) {
  Workspace edited = workspace;
  for (auto next = spans.begin(); next != spans.end();) {
    const Path file = next->file;
    Sources sources;
    const Text text(sources.add(file, workspace.text_of(file)), workspace);
    std::string result;
    Position done = text.file().start;
    for (; next != spans.end() && next->file == file; ++next) {
      result.append(text.between(done, text.position_of(next->begin))).append(name);
      done = text.position_of(next->end);
    }
    edited.set_text(file, result.append(text.between(done, text.end())));
  }
  return edited;
}

// What each name leads to, with every place given as its rank, which an edit leaves as it is.
std::vector<std::vector<std::ptrdiff_t>> shape_of(const Usage& usage) {
  std::map<Span, std::ptrdiff_t> ranks;
  for (const auto& use : usage.uses) ranks.emplace(use.first, std::ssize(ranks));
  std::vector<std::vector<std::ptrdiff_t>> shape;
  for (const auto& use : usage.uses) {
    auto& targets = shape.emplace_back();
    for (const Span& target : use.second.targets)
      targets.push_back(ranks.contains(target) ? ranks[target] : -1);
  }
  return shape;
}

void require_same_meaning(const Usage& before, const Usage& after, std::string_view name) {
  if (after.errors > before.errors)
    fail({}, "the name `{}` would cause an error{}", name,
         before.errors == 0 ? ": " + after.first_error : "");
  const auto old_shape = shape_of(before);
  const auto new_shape = shape_of(after);
  if (old_shape == new_shape) return;
  const auto rank = std::ranges::mismatch(old_shape, new_shape).in1 - old_shape.begin();
  const Usage& longer = new_shape.size() > old_shape.size() ? after : before;
  fail({}, "the name `{}` would change the meaning at {}", name,
       place_of(std::next(longer.uses.begin(), rank)->first));
}

}  // namespace

Span renameable(const Workspace& workspace, const Path& file, Point point) {
  Analysis analysis(workspace, file);
  const Names names(analysis);
  return analysis.span_at(name_to_rename(analysis, names, point).at);
}

std::vector<Span> rename(const Workspace& workspace, const Path& file, Point point, const std::string& name) {
  Analysis analysis(workspace, file);
  const Names names(analysis);
  const Name& old = name_to_rename(analysis, names, point);
  require_name(name, old.sort, workspace.job.limits);
  const std::vector<Symbol> spellings{old.text, Symbol(name)};

  // A program that only has the new name may come to mean another thing by it.
  std::vector<Path> users = possible_users(workspace, file, analysis, old);
  Name renamed = old;
  renamed.text = spellings[1];
  for (const Path& user : possible_users(workspace, file, analysis, renamed)) {
    if (std::ranges::count(users, user) == 0) users.push_back(user);
  }
  std::vector<Usage> usages;
  usages.reserve(users.size());
  for (const Path& user : users) usages.emplace_back(workspace, user, spellings);
  const std::set<Span> spans = uses_tied_to(targets_of(analysis, old), usages, old.text);

  const Workspace edited = with_edits(workspace, spans, name);
  const Span scope = analysis.text().span_of(*analysis.top_at(old.at)->written);
  for (const Usage& before : usages) {
    if (old.sort != Sort::Variable) require_legible(workspace, before.root, spans, old.text);
    if (std::ranges::none_of(spans, [&](const Span& span) { return before.uses.contains(span); })) continue;
    for (const Span& span : before.unread) {
      const bool is_in_reach =
          old.sort != Sort::Variable ||
          (span.file == scope.file && scope.begin <= span.begin && span.end <= scope.end);
      if (is_in_reach && before.errors > 0)
        fail({}, "an error hides what `{}` means at {}; mend that first", old.text.text(), place_of(span));
    }
    require_same_meaning(before, Usage(edited, before.root, spellings), name);
  }
  return {spans.begin(), spans.end()};
}

}  // namespace rewrite::editor
