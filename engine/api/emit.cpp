#include "api/emit.hpp"

#include "emit/emit.hpp"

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

}  // namespace

std::string compile(Session& session, const CppOptions& options) {
  const Job& job = session.job;
  EmitOptions style{.signatures = signatures_of(job),
                    .name_space = options.name_space,
                    .parallel = job.parallel,
                    .optimise = job.optimise,
                    .trace = job.trace};
  const std::vector<Function*> exported =
      options.entry && job.exports.empty() ? std::vector<Function*>() : session.exported();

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
