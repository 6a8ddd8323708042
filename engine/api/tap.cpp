#include "api/entry.hpp"
#include "data/values.hpp"
#include "inspect/tap_page.hpp"
#include "print/printer.hpp"

namespace rewrite {
namespace {

// Rules may put one node in several places, and each place is to have its own box.
Term unshared(Graph& graph, Term term) {
  Terms operands;
  for (const Term operand : term.operands()) operands.push_back(unshared(graph, operand));
  return graph.rebuild(term, operands, term.binders());
}

// Those that the entry does not reach may have taps too.
WrittenCalls written_calls(const Program& program, Term entry) {
  std::vector<Function*> functions = own_functions(entry);
  std::ranges::copy(program.definitions(), std::back_inserter(functions));
  return WrittenCalls(functions);
}

void report_outcome(Session& session, const Recording& written, const Recording& optimised) {
  const auto report_trap = [&](const Recording& run, const Recording& other, std::string_view when) {
    session.status = Status::Trapped;
    Problem& problem = session.warnings.emplace_back(*run.trap);
    if (other.has_finished()) problem.notes.push_back({{}, fmt::format("the program traps only {}", when)});
  };
  if (written.trap) report_trap(written, optimised, "as written");
  if (optimised.trap && (!written.trap || written.trap->position != optimised.trap->position))
    report_trap(optimised, written, "when optimised");
  if (session.status != Status::Trapped && outputs_differ(written, optimised))
    session.warnings.push_back(
        {.message = "the optimised program's output differs from that of the program as written",
         .is_warning = true});
}

// Taps are read off a run of the program as written, so that they cannot change what fuses.
std::string make_page(Session& session, const TapOptions& options) {
  Program& program = session.program;
  const auto [written_entry, arrays] = written_call_of(session, {options.entry, session.job});
  const std::vector<Value> arguments = data::to_values(arrays);
  const WrittenCalls calls = written_calls(program, written_entry);
  PhaseHistory history(program, defs_called_by(written_entry));
  session.observers.add(history);
  TapReport report{
      .sources = program.sources, .files = session.program_files(), .taps = calls.taps, .history = history};

  const Term entry = session.derived(written_entry);
  RecordOptions run{.arguments = arguments,
                    .prints_result = !options.entry.name.empty(),
                    .traces_calls = true,
                    .most_steps = options.run_steps};
  report.written =
      record(program, entry, find_flows(entry, std::bind_front(&WrittenCalls::contains, &calls)), run);

  const std::vector<Function*> roots = defs_called_by(entry);
  session.optimise(roots, Goal::Print, options.until);
  for (Function* function : own_functions(entry)) {
    if (function->is_def()) function->body = unshared(program.graph, function->body);
  }
  Sources printed;
  report.listing = &printed.add("optimised", print_program(program, roots, {.offsets = &report.offsets}));
  run.traces_calls = false;
  report.optimised =
      record(program, entry, find_flows(entry, [](const Function&, Term) { return true; }), run);

  report_outcome(session, report.written, report.optimised);
  return tap_page(report);
}

}  // namespace

Result v1::tap(const Job& job, const TapOptions& options) {
  return perform(job, [&](Session& session) { return make_page(session, options); });
}

}  // namespace rewrite
