#include "editor/analysis.hpp"

#include <algorithm>

#include "front/definitions.hpp"
#include "front/resolver.hpp"
#include "front/rule_reader.hpp"
#include "syntax/reader.hpp"

namespace rewrite::editor {
namespace {

Position start_of(const TopLevel* top) { return top->written->position; }

}  // namespace

Analysis::Analysis(const Workspace& workspace, const Path& file) : job(workspace.job), workspace_(workspace) {
  job.program.push_back({file});
  for (const auto& [path, text] : workspace.buffers) program.set_unsaved(path, *text);
  program.keep_mentions(&mentions);
  collecting(errors, [&] { session.load(); });
  file_ = &program.add_file(file, Origin::Program);
  elaborate_shipped_functions();
  elaborate_tests();
  elaborate_unfinished_rules();
  program.keep_mentions(nullptr);
  for (const TopLevel& top : mentions.tops) tops_.push_back(&top);
  std::ranges::sort(tops_, {}, start_of);
}

// The front end reads a function of the library only once it is called, but its file may be the open one.
void Analysis::elaborate_shipped_functions() {
  for (const Declaration& declaration : program.declared.functions) {
    if (declaration.is_library() && &program.sources.file_of(declaration.position) == file_)
      check_template(program, declaration);
  }
  program.resolver().complete();
}

// The front end leaves the terms of a test until it is run.
void Analysis::elaborate_tests() {
  for (const RuleTest& test : program.tests) {
    if (test.origin == Origin::Library && test.file != file_) continue;
    for (const Form* term : {test.input, test.expected}) {
      if (term != nullptr) collecting(test_errors, [&] { program.elaborate_test(test, *term); });
    }
  }
}

// While its left side is being typed, a rule or a test lacks its right side, and is turned down unread. So
// it is read once more, with the left side on both.
void Analysis::elaborate_unfinished_rules() {
  std::vector<Problem> ignored;
  for (const TopLevel& top : mentions.tops) {
    const auto topic = topic_of(*top.form);
    if (top.form->size() != 4 || (topic != Topic::Rule && topic != Topic::Test)) continue;
    const Form& form = *top.form;
    const std::vector<Form> items{form[0], form[1], form[2], form[3], form[3]};
    const Form finished{.position = form.position, .items = items};
    TopLevel whole = top;
    whole.form = &finished;
    collecting(ignored, [&] {
      if (topic == Topic::Rule) {
        read_rule(program, whole);
      } else {
        program.elaborate_test(read_test(whole), form[3]);
      }
    });
  }
}

const Text& Analysis::text_at(Position position) const {
  const SourceFile& file = program.sources.file_of(position);
  return texts_.try_emplace(&file, file, workspace_).first->second;
}

Span Analysis::span_at(Position position) const {
  if (!position) return {};
  const Text& text = text_at(position);
  return text.span(position, end_of_form(text.file(), position));
}

const TopLevel* Analysis::top_at(Position position) const {
  const auto after = std::ranges::upper_bound(tops_, position, {}, start_of);
  const bool is_in_file = after != tops_.begin() && after[-1]->file == &program.sources.file_of(position);
  return is_in_file ? after[-1] : nullptr;
}

std::vector<const Form*> Analysis::forms_around(Position position) const {
  const TopLevel* top = top_at(position);
  return top != nullptr ? text().forms_around({top->written, 1}, position) : std::vector<const Form*>();
}

std::vector<const Mentions::Expression*> Analysis::elaborations_of(const Form& form) const {
  std::vector<const Mentions::Expression*> found;
  for (const Mentions::Expression& expression : mentions.expressions) {
    if (expression.at == form.position) found.push_back(&expression);
  }
  return found;
}

Sort sort_of(Topic topic) {
  switch (topic) {
    case Topic::Type: return Sort::Type;
    case Topic::Function:
    case Topic::Derivation: return Sort::Function;
    case Topic::Fact: return Sort::Fact;
    case Topic::Rule: return Sort::Rule;
    case Topic::Test: return Sort::Test;
    case Topic::Other: break;
  }
  return Sort::Keyword;
}

}  // namespace rewrite::editor
