#include "embed/pool.hpp"

#include "api/diagnostics.hpp"
#include "embed/importer.hpp"
#include "explain/warnings.hpp"

namespace rewrite::inline v1 {

Engine::Pool::Pool(const Job& job) : job_(job), original_(job_) {
  job_.arguments.reset();  // it is about definitions
}

std::vector<Diagnostic> Engine::Pool::load(const std::vector<Callable>& callables) {
  Session& session = original_.session();
  const Sources& sources = session.program.sources;
  std::vector<Problem>& problems = session.warnings;
  try {
    session.load();
    std::ranges::copy(warnings_about_names(session.program.rules), std::back_inserter(problems));
    session.plan(Goal::Print);  // reads the pipeline, and checks the job's names of rules
    const SourceFile& last = sources.files().back();
    if (last.start.offset + last.text.size() >= embed::Importer::first_position)
      fail({}, "the input as a whole is larger than 2 GB");
    hooks_ = embed::hooks_for(session.program, callables);
    give_back(take());
  } catch (const std::exception&) {
    std::ranges::move(caught_problems(), std::back_inserter(problems));
  }
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(problems.size());
  for (const Problem& problem : problems) diagnostics.push_back(diagnose(problem, sources));
  return diagnostics;
}

std::unique_ptr<embed::Worker> Engine::Pool::take() {
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    std::unique_ptr<embed::Worker> worker = std::move(idle_.back());
    idle_.pop_back();
    return worker;
  }
  auto twin = std::make_unique<embed::Worker>(job_);
  twin->stack.run([&] { twin->session().load_like(original_.session()); });
  return twin;
}

void Engine::Pool::give_back(std::unique_ptr<embed::Worker> worker) {
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(worker));
}

}  // namespace rewrite::inline v1
