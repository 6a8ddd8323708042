#include "api/session.hpp"
#include "inspect/tap_page.hpp"
#include "print/printer.hpp"

namespace rewrite {
namespace {

// Taps are read off a run of the program as written, so that they cannot change what fuses.
std::string make_page(Session& session, const TapOptions& options) {
  Program& program = session.program;
  const Term entry = session.entry_call(options.entry);
  const auto watch_run = [&] {
    return record(program, entry, !options.entry.name.empty(), options.run_steps);
  };
  TapReport report{.files = session.program_files(), .written = watch_run()};

  const std::vector<Function*> roots = defs_called_by(entry);
  PhaseHistory history([&] { return print_program(program, roots); });
  session.observers.add(history);
  session.optimise(roots, Goal::Print, options.until);
  report.phases = std::move(history.snapshots);
  report.optimised = watch_run();

  if (report.optimised.trap) {
    session.warnings.push_back(*report.optimised.trap);
    session.status = Status::Trapped;
  }
  return tap_page(report, program.sources);
}

}  // namespace

Result v1::tap(const Job& job, const TapOptions& options) {
  return perform(job, [&](Session& session) { return make_page(session, options); });
}

}  // namespace rewrite
