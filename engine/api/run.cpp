#include "api/emit.hpp"
#include "api/entry.hpp"
#include "data/channel.hpp"
#include "data/file.hpp"
#include "data/values.hpp"
#include "emit/native.hpp"
#include "eval/format.hpp"
#include "eval/interpreter.hpp"
#include "pipeline/call_sites.hpp"

namespace rewrite {
namespace {

// Each of the two ways to run gives the result as an array if there is a layout for it, and otherwise prints
// it.
std::optional<data::Array> interpret(Session& session, const Entry& entry, EntryCall call,
                                     const data::Layout* layout,
                                     const std::function<void(std::string_view)>& output) {
  session.optimise(defs_called_by(call.lambda), Goal::Interpret);
  Interpreter interpreter(session.program, {.output = output, .traces_calls = !session.job.optimise});
  const std::vector<Value> arguments = data::to_values(call.data);
  call.data.clear();  // the run may need the memory
  const Value result = interpreter.apply(interpreter.evaluate(call.lambda), arguments);
  if (layout != nullptr) return data::to_array(result, *layout);
  if (!entry.name.empty()) output(to_expression(session.program, result, call.result_type()) + "\n");
  return std::nullopt;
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

std::optional<data::Array> run_compiled(Session& session, const Entry& entry, const EntryCall& call,
                                        const data::Layout* layout) {
  const EntryResult result = layout != nullptr    ? EntryResult::Sent
                             : entry.name.empty() ? EntryResult::Ignored
                                                  : EntryResult::Printed;
  const std::string source = compile(session, {.entry = entry}, call.lambda, result);
  bool has_started = false;
  std::optional<data::Array> received;
  const auto converse = [&](int socket) {
    has_started = true;
    for (const data::Array& array : call.data) data::send(socket, array);
    if (layout != nullptr) received = data::receive(socket, *layout);
  };
  int status = 0;
  try {
    status = run_native(source, session.job.parallel, converse);
  } catch (Error& error) {
    if (has_started) throw;
    const std::vector<Problem> causes = undefined_calls(call.lambda);
    error.problems.insert(error.problems.begin(), causes.begin(), causes.end());
    throw;
  }
  if (status == static_cast<int>(Status::Trapped)) {
    session.status = Status::Trapped;
    return std::nullopt;
  }
  if (status != 0) fail({}, "the compiled program ended with status {}", status);
  if (layout != nullptr && !received) fail({}, "the compiled program ended without giving its result");
  return received;
}

}  // namespace

Result v1::run(const Job& job, const RunOptions& options) {
  const bool gives_file = options.result_format != DataFormat::Expression;
  std::string gathered;
  std::vector<SharedBytes> file;
  const auto gather = [&](std::string_view text) { gathered += text; };
  OpenEntry opened(options.entry, job);
  Result result = perform(job, [&](Session& session) {
    if (gives_file && options.entry.name.empty())
      fail({}, "there is no result to write; name the function that gives it with --entry");
    EntryCall call = call_of(session, std::move(opened));
    std::optional<data::Encoder> encoder;
    if (gives_file) encoder.emplace(options.result_format, call.result_type(), job.single_precision);
    const data::Layout* layout = encoder ? &encoder->layout() : nullptr;
    const std::optional<data::Array> array = options.native
                                                 ? run_compiled(session, options.entry, call, layout)
                                                 : interpret(session, options.entry, std::move(call), layout,
                                                             options.output ? options.output : gather);
    if (encoder && array) file = encoder->encode(*array);
    return std::string();
  });
  result.text = std::move(gathered);
  if (result) result.data = std::move(file);
  return result;
}

}  // namespace rewrite
