#include "api/emit.hpp"
#include "api/session.hpp"
#include "emit/native.hpp"
#include "eval/format.hpp"
#include "eval/interpreter.hpp"
#include "pipeline/call_sites.hpp"

namespace rewrite {
namespace {

void interpret(Session& session, const Entry& entry, const std::function<void(std::string_view)>& output) {
  const Term call = session.entry_call(entry);
  session.optimise(defs_called_by(call), Goal::Interpret);
  Interpreter interpreter(session.program, {.output = output, .traces_calls = !session.job.optimise});
  const Value result = interpreter.evaluate(call);
  if (!entry.name.empty()) output(to_expression(session.program, result, call.type()) + "\n");
}

// The calls that the linker will not resolve, unless `CXX` names a file that defines them.
std::vector<Problem> undefined_calls(Term entry) {
  std::vector<Problem> problems;
  for (const auto& [function, position] :
       reachable(sites_in(entry), [](const Function& each) { return !each.declaration->cpp; })) {
    const Declaration& declaration = *function->declaration;
    if (function->body || declaration.cpp || declaration.is_library() || !declaration.includes.empty())
      continue;
    problems.push_back(
        {position,
         fmt::format("cannot run a call of `{}`: it has neither `:means` nor `:cpp`", function->name.text()),
         {{declaration.position, "it is declared here"}}});
  }
  return problems;
}

int status_of_compiled(Session& session, const Entry& entry) {
  const std::string source = compile(session, {.entry = entry});
  try {
    return run_native(source, session.job.parallel);
  } catch (Error& error) {
    const std::vector<Problem> causes = undefined_calls(session.entry_call(entry));
    error.problems.insert(error.problems.begin(), causes.begin(), causes.end());
    throw;
  }
}

void run_compiled(Session& session, const Entry& entry) {
  const int status = status_of_compiled(session, entry);
  if (status == static_cast<int>(Status::Trapped)) {
    session.status = Status::Trapped;
  } else if (status != 0) {
    fail({}, "the compiled program ended with status {}", status);
  }
}

}  // namespace

Result v1::run(const Job& job, const RunOptions& options) {
  std::string gathered;
  const auto gather = [&](std::string_view text) { gathered += text; };
  Result result = perform(job, [&](Session& session) {
    if (options.native) {
      run_compiled(session, options.entry);
    } else {
      interpret(session, options.entry, options.output ? options.output : gather);
    }
    return "";
  });
  result.text = std::move(gathered);
  return result;
}

}  // namespace rewrite
