#include "api/entry.hpp"

#include <algorithm>

#include "data/file.hpp"
#include "print/spelling.hpp"
#include "syntax/reader.hpp"

namespace rewrite {
namespace {

// An expression, or a file whose type is still open.
struct Argument {
  Term term;
  std::unique_ptr<data::File> file;
};

Argument read_argument(Program& program, const Source& source, std::future<std::string>& data) {
  if (data.valid()) {
    std::string bytes = read_input(source.path, program.sources, [&] { return data.get(); });
    return {.file = data::File::open(source.path, std::move(bytes), program.sources)};
  }
  Sources scratch;
  const std::string& text =
      source.text ? *source.text : read_file(source.path, {}, program.limits, scratch).text;
  return {program.read_expression(source.path, text)};
}

// A structured name may be given in full, as `opt` prints it.
std::vector<Function*> definitions_spelled(const Program& program, const std::string& name) {
  std::vector<Function*> found = program.definitions();
  std::erase_if(found, [&](const Function* function) { return Spelling().of_function(*function) != name; });
  return found;
}

// The argument types of what the name may mean: the user's functions, if there are any.
Set<Type> signatures_named(const Program& program, const std::string& name) {
  Set<Type> own;
  Set<Type> library;
  for (const Function* function : definitions_spelled(program, name)) own.insert(function->argument);
  for (const Declaration* declaration : program.declared.overloads.candidates({Symbol(name)}))
    (declaration->is_library() ? library : own).insert(declaration->argument);
  return own.empty() ? library : own;
}

// A file takes the type of its parameter, if one signature fits the expressions and that type is not
// polymorphic. Otherwise it has its natural type, and the overloads are resolved as for any call.
std::vector<Type> types_for(const std::vector<Argument>& arguments, const Set<Type>& signatures) {
  std::vector<Type> natural;
  natural.reserve(arguments.size());
  for (const auto& [term, file] : arguments) natural.push_back(file ? file->natural_type() : term.type());
  std::vector<std::vector<Type>> fitting;
  for (const Type signature : signatures) {
    const SmallVector<Type> parameters =
        arguments.size() == 1 ? SmallVector<Type>{signature} : operand_types(signature);
    bool fits = parameters.size() == arguments.size();
    std::vector<Type> types = natural;
    for (std::size_t i = 0; fits && i < types.size(); ++i) {
      fits = arguments[i].file || may_unify(parameters[i], natural[i]);
      if (!parameters[i].is_generic()) types[i] = parameters[i];
    }
    if (fits) fitting.push_back(std::move(types));
  }
  return fitting.size() == 1 ? fitting[0] : natural;
}

Term call_named(Program& program, const std::string& name, const Terms& operands) {
  for (Function* function : definitions_spelled(program, name)) {
    if (function->argument == Type::argument_of(types_of(operands)))
      return program.graph.call(*function, operands);
  }
  return program.call(name.empty() ? "main" : name, operands, Origin::Program);
}

}  // namespace

OpenEntry::OpenEntry(const Entry& given, const Job& job) : entry(given) {
  // A pipe may never end, and its writer may have yet to write the other files.
  const bool may_read_ahead = has_stored_inputs(job) && std::ranges::all_of(entry.arguments, is_stored);
  const std::launch when =
      may_read_ahead ? std::launch::async | std::launch::deferred : std::launch::deferred;
  for (const Source& source : entry.arguments) {
    const auto read = [&source, limits = job.limits] {
      return source.text ? *source.text : read_bytes(source.path, {}, limits);
    };
    const bool is_data = data_format_of(source.path) != DataFormat::Expression;
    data.push_back(is_data ? std::async(when, read) : std::future<std::string>());
  }
}

EntryCall written_call_of(Session& session, OpenEntry opened) {
  const Entry& entry = opened.entry;
  Program& program = session.program;
  if (entry.name.empty() && program.resolve(Symbol("main"), Type::tuple({}), Origin::Program) == nullptr)
    fail({}, "the program has no `main` without parameters; name another function with --entry");
  std::vector<Argument> arguments;
  arguments.reserve(entry.arguments.size());
  for (std::size_t i = 0; i < entry.arguments.size(); ++i)
    arguments.push_back(read_argument(program, entry.arguments[i], opened.data[i]));

  const std::vector<Type> types = types_for(arguments, signatures_named(program, entry.name));
  EntryCall call;
  Terms parameters;
  Terms operands;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (const auto& file = arguments[i].file) {
      call.data.push_back(file->read(types[i], program.single_precision, session.warnings));
      arguments[i].term = parameters.emplace_back(program.graph.variable(Symbol("data"), types[i]));
    }
    operands.push_back(arguments[i].term);
  }
  call.lambda = program.graph.lambda(parameters, call_named(program, entry.name, operands));
  return call;
}

EntryCall call_of(Session& session, OpenEntry opened) {
  EntryCall call = written_call_of(session, std::move(opened));
  call.lambda = session.derived(call.lambda);
  return call;
}

}  // namespace rewrite
