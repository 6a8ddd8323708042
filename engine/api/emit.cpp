#include "api/emit.hpp"

#include "emit/emit.hpp"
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
  if (!entry.is(Kind::Call) || !entry.callee().is_def()) return optimiser.lower_expression(entry);
  Terms arguments;
  for (const Term argument : entry.operands()) arguments.push_back(optimiser.lower_expression(argument));
  return session.program.graph.with_operands(entry, arguments);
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

std::string compile(Session& session, const CppOptions& options) {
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
    if (options.entry) fail({}, "a Python module cannot be a program as well");
    backend::check_module_name(options.python);
    keep_callable_from_python(session, exported);
  }

  std::vector<Function*> roots = exported;
  if (options.entry) {
    style.entry = session.entry_call(*options.entry);
    style.print_result = !options.entry->name.empty();
    for (Function* function : defs_called_by(style.entry)) roots.push_back(function);
  }
  session.optimise(roots, Goal::Compile);
  if (style.entry) style.entry = lower_entry(session, style.entry);
  return options.stubs ? emit_stubs(session.program, exported, style, options.header)
                       : emit_cpp(session.program, exported, style);
}

Result v1::emit(const Job& job, const CppOptions& options) {
  return perform(job, [&](Session& session) { return compile(session, options); });
}

}  // namespace rewrite
