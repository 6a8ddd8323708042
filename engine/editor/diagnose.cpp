// Errors and warnings, and the verdicts on rules, tests and goals.
#include <algorithm>

#include "api/check.hpp"
#include "api/diagnostics.hpp"
#include "api/test.hpp"
#include "editor/analysis.hpp"
#include "explain/warnings.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"

namespace rewrite::editor {
namespace {

constexpr std::size_t most_findings = 1000;

Finding finding_of(const Analysis& analysis, const Problem& problem) {
  const Span start = analysis.text().span(analysis.text().file().start, analysis.text().file().start);
  Finding finding{{problem.position ? analysis.span_at(problem.position) : start, problem.message},
                  problem.is_warning};
  for (const Note& note : problem.notes) {
    if (note.position) {
      finding.notes.push_back({analysis.span_at(note.position), note.message});
    } else {
      finding.remark.text += "\n" + note.message;
    }
  }
  return finding;
}

// The import by which the file comes to read another; or its start, if none does.
Span import_leading_to(const Analysis& analysis, const Path& other) {
  const Text& text = analysis.text();
  for (const auto& [written, imported] : analysis.mentions.imports) {
    if (&analysis.text_at(written->position) != &text) continue;
    for (const SourceFile* file : analysis.program.with_imports(*imported)) {
      if (analysis.text_at(file->start).identity() == other) return text.span_of(*written);
    }
  }
  return text.span(text.file().start, text.file().start);
}

// An error elsewhere stops this file too, so it is shown here as well.
void add_errors_of_imports(const Analysis& analysis, std::vector<Finding>& findings) {
  std::map<Path, std::vector<Remark>> by_file;
  for (const auto& [remark, is_warning, notes] : findings) {
    if (!is_warning && remark.span.file != analysis.text().identity())
      by_file[remark.span.file].push_back(remark);
  }
  for (const auto& [file, errors] : by_file) {
    const std::string text =
        fmt::format("{} has {}; line {}: {}", file.filename().string(), counted(errors.size(), "error"),
                    errors[0].span.begin.line + 1, errors[0].text);
    findings.push_back({{import_leading_to(analysis, file), text}, false, errors});
  }
}

Span first_word(const Analysis& analysis, Position declaration) {
  return analysis.text().span_of((*analysis.top_at(declaration)->form)[0]);
}

std::string phrase_of(const Verdict& verdict) {
  const bool is_goal = verdict.subject == Verdict::Subject::Goal;
  if (verdict.outcome == Verdict::Outcome::Passed) return is_goal ? "proved" : "passed";
  if (!verdict.failed()) return verdict.summary;
  const bool is_test = verdict.subject == Verdict::Subject::Test;
  return fmt::format("{}: {}", is_goal ? "not proved" : is_test ? "failed" : "refuted", verdict.summary);
}

// " at x = 1, y = 2", from the lines that a counterexample starts with.
std::string inputs_of(const Verdict& verdict) {
  constexpr std::size_t longest = 80;
  std::string inputs;
  for (const std::string_view line : lines_in(verdict.details)) {
    if (verdict.subject < Verdict::Subject::Rule || line.find(" = ") == std::string_view::npos) break;
    inputs.append(inputs.empty() ? " at " : ", ").append(line.substr(line.find_first_not_of(' ')));
  }
  return abridged(inputs, longest);
}

}  // namespace

Diagnosis diagnose(const Workspace& workspace, const Path& file) {
  Analysis analysis(workspace, file);
  Session& session = analysis.session;
  std::vector<Problem> problems = analysis.errors;
  if (problems.empty()) {
    std::ranges::copy(warnings_about_names(analysis.program.rules), std::back_inserter(session.warnings));
    try {
      check_loaded(session);
    } catch (const std::exception&) {
      problems = caught_problems();
    }
  }
  Diagnosis diagnosis;
  // Beside other errors, those of a test may only be consequences.
  if (problems.empty()) problems = analysis.test_errors;
  std::ranges::copy(session.warnings, std::back_inserter(problems));
  std::set<std::pair<Position, std::string>> seen;
  for (const Problem& problem : problems) {
    if (seen.size() < most_findings && seen.emplace(problem.position, problem.message).second)
      diagnosis.findings.push_back(finding_of(analysis, problem));
  }
  add_errors_of_imports(analysis, diagnosis.findings);

  for (const SourceFile& read : analysis.program.sources.files())
    diagnosis.files.insert(analysis.text_at(read.start).identity());
  for (const TopLevel& top : analysis.mentions.tops) {
    const Form& form = *top.form;
    const auto topic = topic_of(form);
    if (top.file != &analysis.text().file() || (topic != Topic::Rule && topic != Topic::Test)) continue;
    diagnosis.can_judge = analysis.errors.empty();
    // An `infer` shows whether it claims anything when it is judged, and a `cost` never does.
    if (!form.starts_with("infer") && !form.starts_with("cost"))
      diagnosis.claims.push_back(analysis.text().span_of(form[0]));
  }
  return diagnosis;
}

void judge(const Workspace& workspace, const Path& file, const OnVerdict& on_verdict) {
  Analysis analysis(workspace, file);
  if (!analysis.errors.empty()) return;
  Set<const TopLevel*> marked_already;
  for (const Problem& error : analysis.test_errors) marked_already.insert(analysis.top_at(error.position));
  run_tests(analysis.session, {}, {&analysis.text().file()}, [&](const Verdict& verdict) {
    const TopLevel* top = analysis.top_at(verdict.position);
    const Remark remark{first_word(analysis, verdict.position), phrase_of(verdict) + inputs_of(verdict)};
    if (!verdict.failed() || marked_already.contains(top)) return on_verdict(remark, {});
    std::string text = phrase_of(verdict) + "\n" + verdict.details;
    while (text.ends_with('\n')) text.pop_back();
    on_verdict(remark, Finding{{analysis.text().span_of((*top->form)[1]), text}});
  });
}

}  // namespace rewrite::editor
