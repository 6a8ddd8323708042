#include "api/test.hpp"

#include <algorithm>

#include "emit/emit.hpp"
#include "emit/native.hpp"
#include "support/stopwatch.hpp"
#include "testing/derivative_checker.hpp"
#include "testing/edef_checker.hpp"
#include "testing/junit.hpp"
#include "testing/rule_checker.hpp"
#include "testing/test_runner.hpp"

namespace rewrite {
namespace {

namespace fs = std::filesystem;

// The job with the files of each directory in place of it. A directory with a prelude is a library of its
// own, and could not be read on top of another.
Job with_directories_listed(Job job) {
  for (const Source& source : std::exchange(job.program, {})) {
    std::error_code ignored;
    if (source.text || !fs::is_directory(source.path, ignored)) {
      job.program.push_back(source);
      continue;
    }
    if (job.rules_directory.empty() && fs::exists(fs::path(source.path) / "prelude.rules", ignored))
      job.rules_directory = source.path;
    std::vector<fs::path> files;
    for (fs::recursive_directory_iterator entry(source.path, ignored); entry != end(entry);
         entry.increment(ignored)) {
      if (entry->path().extension() == ".rules" || entry->path().extension() == ".ks")
        files.push_back(*entry);
    }
    std::ranges::sort(files);
    for (const fs::path& file : files) job.program.push_back({file});
  }
  return job;
}

template <class Work>
Verdict timed(const Work& work) {
  const Stopwatch stopwatch;
  Verdict verdict = work();
  verdict.seconds = stopwatch.seconds();
  return verdict;
}

std::optional<std::string> compile_and_run(Session& session, Term entry) {
  constexpr int cpu_seconds = 3;  // for what the interpreter has already done in far fewer
  const Term lowered = session.optimise(defs_called_by(entry), Goal::Compile)
                           .lower_lambda(session.program.graph.lambda({}, entry));
  return output_of_native(emit_cpp(session.program, {}, {.entry = lowered, .result = EntryResult::Printed}),
                          cpu_seconds);
}

void check_derivatives(Session& session, const TestOptions& options, TestReport& report) {
  Program& program = session.program;
  const std::vector<const SourceFile*> files = session.program_files();
  for (const Declaration& declaration : program.declared.functions) {
    if (!is_derivative(declaration) || declaration.name.text().find(options.filter) == std::string_view::npos)
      continue;
    if (std::ranges::find(files, &program.sources.file_of(declaration.position)) == files.end()) continue;
    report.verdicts.push_back(timed([&] {
      return check_derivative(program, declaration, static_cast<std::uint64_t>(options.seed), options.inputs,
                              [&](const std::vector<Function*>& roots) { session.derive(roots); });
    }));
  }
}

// This optimises the defs that they call, so it comes after the rules.
void check_edefs(Session& session, const TestOptions& options, TestReport& report) {
  Program& program = session.program;
  for (const Declaration& edef : program.declared.functions) {
    if (edef.is_library() || !edef.cpp || edef.means == nullptr) continue;
    if (edef.name.text().find(options.filter) == std::string_view::npos) continue;
    report.verdicts.push_back(timed([&] {
      return check_edef(program, edef, static_cast<std::uint64_t>(options.seed), options.inputs,
                        [&](Term entry) { return compile_and_run(session, entry); });
    }));
  }
}

std::string junit_of_errors(const Result& result) {
  std::string details;
  for (const Diagnostic& diagnostic : result.diagnostics) details += diagnostic.rendered;
  return errors_to_junit("the tests could not be run", details);
}

}  // namespace

TestReport run_tests(Session& session, const TestOptions& options,
                     const std::vector<const SourceFile*>& files,
                     const std::function<void(const Verdict&)>& on_verdict) {
  Program& program = session.program;
  const auto is_given = [&](const auto& each) { return std::ranges::find(files, each.file) != files.end(); };
  const auto is_chosen = [&](const auto& each) {
    return is_given(each) && each.name.text().find(options.filter) != std::string_view::npos;
  };
  TestReport report;
  const auto add = [&](Verdict verdict) {
    if (on_verdict) on_verdict(verdict);
    report.verdicts.push_back(std::move(verdict));
  };
  TestRunner runner(program, session.pipeline().costs);
  // A test that is filtered out still gives examples for the rules that it fires.
  for (const RuleTest& test : program.tests) {
    if (!is_given(test)) continue;
    Verdict verdict = timed([&] { return runner.run(test); });
    if (is_chosen(test)) add(std::move(verdict));
  }
  RuleChecker checker(program,
                      {static_cast<std::uint64_t>(options.seed), options.inputs, options.solver_effort});
  for (const Rule& rule : program.rules) {
    if (!is_chosen(rule) || !checker.has_claim(rule)) continue;
    if (runner.tests_firing(rule).empty() && !rule.fact) report.unfired.push_back(&rule);
    add(timed([&] { return checker.check(rule, runner.examples_of(rule)); }));
  }
  if (options.derivatives) check_derivatives(session, options, report);
  if (options.native) check_edefs(session, options, report);
  if (!checker.missing_solver().empty())
    report.remarks.push_back("Z3 (libz3-dev) is not installed, so no rule was proved: " +
                             checker.missing_solver());
  if (report.verdicts.empty() && !options.filter.empty())
    fail({}, "--filter: no test or rule has `{}` in its name", options.filter);
  return report;
}

Result v1::test(const Job& job, const TestOptions& options) {
  std::string xml;
  Result result = perform(with_directories_listed(job), [&](Session& session) {
    if (session.job.program.empty() && !job.program.empty())
      fail({}, "there is no .rules or .ks file in {}", job.program.front().path);
    const TestReport report = run_tests(session, options, session.program_files());
    if (report.count(Verdict::Outcome::Failed) > 0) session.status = Status::Failure;
    if (options.junit) xml = to_junit(report, session.program.sources);
    return to_text(report, session.program.sources);
  });
  if (options.junit) options.junit(xml.empty() ? junit_of_errors(result) : xml);
  return result;
}

}  // namespace rewrite
