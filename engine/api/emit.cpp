#include "api/emit.hpp"

#include "api/entry.hpp"
#include "emit/python.hpp"

namespace rewrite {
namespace {

Signatures signatures_of(const Job& job) {
  if (job.arguments == Arguments::One) return Signatures::One;
  return job.arguments == Arguments::Flat ? Signatures::Flat : Signatures::Many;
}

// A call of a def stays a call, so that the function is not specialised to these arguments.
Term lower_entry(Session& session, Term entry) {
  Optimiser& optimiser = session.optimiser();
  Graph& graph = session.program.graph;
  const Term call = entry.body();
  if (!call.is(Kind::Call) || !call.callee().is_def()) return optimiser.lower_lambda(entry);
  Terms arguments;
  for (const Term argument : call.operands()) {
    arguments.push_back(
        argument.is(Kind::Variable) ? argument : optimiser.lower_lambda(graph.lambda({}, argument)).body());
  }
  return graph.lambda(entry.binders(), graph.with_operands(call, arguments));
}

// What Python cannot call is left out of a module, unless it was asked for by name.
void keep_callable_from_python(Session& session, std::vector<Function*>& exported) {
  std::erase_if(exported, [&](const Function* function) {
    const Type foreign = backend::foreign_to_python(*function);
    if (!foreign) return false;
    const Position at = function->declaration->position;
    const std::string message = fmt::format("`{}` cannot be in a Python module, because of the type {}",
                                            function->name.text(), to_string(foreign));
    if (!session.job.exports.empty()) fail(at, "{}", message);
    session.warnings.push_back({.position = at, .message = message, .is_warning = true});
    return true;
  });
}

}  // namespace

std::string compile(Session& session, const CppOptions& options, Term entry, EntryResult result) {
  const Job& job = session.job;
  EmitOptions style{.signatures = signatures_of(job),
                    .name_space = options.name_space,
                    .parallel = job.parallel,
                    .optimise = job.optimise,
                    .python = options.stubs ? "" : options.python,
                    .trace = job.trace};
  std::vector<Function*> exported =
      options.entry && job.exports.empty() ? std::vector<Function*>() : session.exported();
  if (!options.python.empty()) {
    backend::check_module_name(options.python);
    keep_callable_from_python(session, exported);
  }

  std::vector<Function*> roots = exported;
  if (options.entry) {
    style.entry = entry;
    style.result = result;
    for (Function* function : defs_called_by(style.entry)) roots.push_back(function);
  }
  session.optimise(roots, Goal::Compile);
  if (style.entry) style.entry = lower_entry(session, style.entry);
  return options.stubs ? emit_stubs(session.program, exported, style, options.header)
                       : emit_cpp(session.program, exported, style);
}

Result v1::emit(const Job& job, const CppOptions& options) {
  return perform(job, [&](Session& session) {
    if (!options.entry) return compile(session, options, {}, EntryResult::Ignored);
    if (!options.python.empty()) fail({}, "a Python module cannot be a program as well");
    for (const Source& argument : options.entry->arguments) {
      if (data_format_of(argument.path) != DataFormat::Expression)
        fail({}, "the data of {} is not written into C++; `run --native` reads it", argument.path);
    }
    const EntryResult result = options.entry->name.empty() ? EntryResult::Ignored : EntryResult::Printed;
    return compile(session, options, call_of(session, {*options.entry, job}).lambda, result);
  });
}

}  // namespace rewrite
