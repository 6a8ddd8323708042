#include <new>

#include "api/session.hpp"
#include "eval/trap.hpp"
#include "explain/warnings.hpp"
#include "pipeline/statistics.hpp"
#include "pipeline/tracer.hpp"
#include "support/stack.hpp"
#include "syntax/reader.hpp"
#include "syntax/render.hpp"
#include "verify/verifier.hpp"

namespace rewrite {
namespace {

constexpr std::size_t most_errors = 100;

class ProgressReporter : public PhaseObserver {
 public:
  explicit ProgressReporter(const Job& job) : job_(job) {}

  bool needs_every_function() const override { return false; }
  void entering(const Step& step, const Function* /*function*/) override { step_ = &step; }
  void iterated(const SaturationReport& so_far) override {
    job_.progress(fmt::format("{}: iteration {}, {} nodes, {} classes", step_->phase.name, so_far.iterations,
                              so_far.nodes, so_far.classes));
  }

 private:
  const Job& job_;
  const Step* step_ = nullptr;
};

Diagnostic locate(Diagnostic::Severity severity, Position position, const std::string& message,
                  const Sources& sources) {
  const Location location = sources.locate(position);
  const Location end = position ? sources.locate(end_of_form(sources.file_of(position), position)) : location;
  return {severity,  std::string(location.file), location.line, location.column, message, {}, {}, end.line,
          end.column};
}

void report(const Problem& problem, const Sources& sources, Result& result) {
  using Severity = Diagnostic::Severity;
  Diagnostic diagnostic = locate(problem.is_warning ? Severity::Warning : Severity::Error, problem.position,
                                 problem.message, sources);
  for (const Note& note : problem.notes) {
    diagnostic.notes.push_back(locate(Severity::Note, note.position, note.message, sources));
  }
  diagnostic.rendered = render(problem, sources);
  result.diagnostics.push_back(std::move(diagnostic));
}

// The problems that ended the work, if any did.
std::vector<Problem> attempt(Session& session, const std::function<std::string(Session&)>& work,
                             Result& result) {
  result.status = Status::Failure;
  try {
    session.load();
    std::ranges::copy(warnings_about_names(session.program.rules), std::back_inserter(session.warnings));
    result.text = work(session);
    result.status = session.status;
    return {};
  } catch (Error& error) {
    return std::move(error.problems);
  } catch (const TooLarge& failure) {
    return {{failure.position, failure.message}};
  } catch (const Trap& trap) {
    result.status = Status::Trapped;
    return {{trap.position, trap.message, trap.calls}};
  } catch (const std::bad_alloc&) {
    throw;  // to where the session's memory is free again
  } catch (const std::filesystem::filesystem_error& error) {
    return {{{}, fmt::format("{}: {}", error.path1().string(), error.code().message())}};
  } catch (const std::system_error& error) {
    return {{{}, fmt::format("out of memory or threads: {}", error.what())}};
  } catch (const std::exception& error) {
    return {{{}, fmt::format("internal error: {}", error.what())}};
  }
}

void perform_here(const Job& job, const std::function<std::string(Session&)>& work, Result& result) {
  Statistics statistics;
  Session session(job);
  const Sources& sources = session.program.sources;
  Tracer tracer(sources, job.trace);
  ProgressReporter progress(job);
  Verifier verifier(
      session.program, job.fast_math || !job.enabled_rules.empty(),
      [&] { return session.plan(Goal::Print).kept; }, session.warnings);
  if (job.verify) session.observers.add(verifier);
  if (job.statistics) session.observers.add(statistics);
  if (job.trace) session.observers.add(tracer);
  if (job.progress) session.observers.add(progress);

  std::vector<Problem> errors = attempt(session, work, result);
  if (const std::size_t count = errors.size(); count > most_errors) {
    errors.resize(most_errors);
    errors.push_back({{}, fmt::format("{} more errors are not shown", count - most_errors)});
  }
  for (const Problem& problem : session.warnings) report(problem, sources, result);
  for (const Problem& problem : errors) report(problem, sources, result);
  if (job.statistics) result.statistics = statistics.to_json(sources, session.constraint_systems);
  for (const SourceFile& file : sources.files()) {
    std::error_code ignored;
    const auto status = std::filesystem::status(file.name, ignored);
    if (is_regular_file(status)) result.files.push_back(file.name);
    if (!exists(status) && file.text.empty()) result.missing_files.push_back(file.name);
  }
}

}  // namespace

Result perform(const Job& job, const std::function<std::string(Session&)>& work) {
  Result result;
  try {
    on_large_stack([&] { perform_here(job, work, result); });
  } catch (const Error& no_stack) {
    result.status = Status::Failure;
    report(no_stack.problems.front(), Sources(), result);
  } catch (const std::bad_alloc&) {
    result = {.status = Status::Failure};
    report({{}, "out of memory"}, Sources(), result);
  }
  return result;
}

}  // namespace rewrite
