#include <new>

#include "api/diagnostics.hpp"
#include "api/session.hpp"
#include "eval/trap.hpp"
#include "explain/warnings.hpp"
#include "pipeline/statistics.hpp"
#include "pipeline/tracer.hpp"
#include "support/stack.hpp"
#include "verify/verifier.hpp"

namespace rewrite {
namespace {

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
  } catch (const TooLarge&) {
    return caught_problems();
  } catch (const Trap&) {
    result.status = Status::Trapped;
    return caught_problems();
  } catch (const std::exception&) {
    return caught_problems();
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

  const std::vector<Problem> errors = attempt(session, work, result);
  for (const Problem& problem : session.warnings) result.diagnostics.push_back(diagnose(problem, sources));
  for (const Problem& problem : errors) result.diagnostics.push_back(diagnose(problem, sources));
  // Before the first phase there is nothing to count, and Result::files may lack an input that must be kept.
  const bool stopped_early = !errors.empty() && result.status == Status::Failure && !statistics.has_begun();
  if (job.statistics && !stopped_early)
    result.statistics = statistics.to_json(sources, session.constraint_systems);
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
  } catch (const std::bad_alloc&) {
    result = {.status = Status::Failure, .diagnostics = {out_of_memory()}};
  }
  return result;
}

}  // namespace rewrite
