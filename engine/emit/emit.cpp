#include "emit/emit.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "emit/back_end.hpp"
#include "emit/c_library.hpp"
#include "emit/printer.hpp"
#include "emit/python.hpp"
#include "print/printer.hpp"
#include "support/text.hpp"

namespace rewrite {
namespace backend {
namespace {

// The options, with the namespace as C++ can have it: `log` is a function there, so that becomes `log_`.
EmitOptions with_legal_namespace(EmitOptions options) {
  std::string& name = options.name_space;
  for (std::string_view rest = name;;) {
    const std::string_view part = rest.substr(0, rest.find("::"));
    if (part.empty() || (part[0] >= '0' && part[0] <= '9') || part == "main" ||
        interface_name(part) != part) {
      fail({}, "`{}` cannot be the name of a C++ namespace", name);
    }
    if (part.size() == rest.size()) break;
    rest.remove_prefix(part.size() + 2);
  }
  const std::string outermost = name.substr(0, name.find("::"));
  if (is_c_type(outermost))
    fail({}, "`{}` is a type of the C library, so it cannot name a namespace", outermost);
  if (is_c_function(outermost)) name.insert(outermost.size(), "_");
  return options;
}

// Before a `::`, C++ looks for namespaces only. So one that is merely visible can share a function's name.
std::string namespace_alias(const std::string& wanted, const std::string& legal) {
  if (wanted == legal) return "";
  return fmt::format(
      "\nnamespace rewrite::aliases {{\nnamespace {0} = ::{0}_;\n}}\nusing namespace rewrite::aliases;\n",
      wanted.substr(0, wanted.find("::")));
}

// The names in the source, if they are those of the C++ parameters.
std::vector<std::string> parameter_names(Unit& unit, const Routine& routine) {
  const Declaration* declaration = routine.source->declaration;
  std::vector<Symbol> written;
  if (routine.lambda) {
    for (const Term parameter : routine.lambda.binders()) written.push_back(parameter.name());
  } else if (declaration != nullptr) {
    written.assign(declaration->parameter_names.begin(), declaration->parameter_names.end());
  }
  const bool named = written.size() == routine.parameters.size();
  Names names(&unit.names);
  std::vector<std::string> result;
  result.reserve(routine.parameters.size());
  for (std::size_t i = 0; i < routine.parameters.size(); ++i) {
    result.push_back(names.scoped(named ? readable_name(written[i].text()) : fmt::format("a{}", i + 1)));
  }
  return result;
}

std::string signature(Unit& unit, const Routine& routine, std::string_view attribute = {},
                      const std::string& name = {}) {
  std::string list;
  const std::vector<std::string> names = parameter_names(unit, routine);
  for (std::size_t i = 0; i < names.size(); ++i) {
    list += fmt::format("{}{}{} {}", i > 0 ? ", " : "", attribute, unit.parameter_type(routine, i), names[i]);
  }
  if (routine.takes_position) list += list.empty() ? "const char*" : ", const char*";
  return fmt::format("{}({})", unit.heading(routine, name.empty() ? unit.name(routine).own : name), list);
}

// The `:cpp` with the parameters in place of $1, $2 and so on, outside its literals.
std::string expand(const Declaration& declaration, const std::vector<std::string>& parameters) {
  const std::string_view text = declaration.cpp.text();
  std::string result;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size();) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789", i + 1), text.size());
    if (in_string || text[i] != '$' || end == i + 1) {
      const std::size_t length = text[i] == '\\'                                    ? 2
                                 : text.substr(i).starts_with("'\"'") && !in_string ? 3
                                                                                    : 1;
      in_string ^= text[i] == '"';
      result += text.substr(i, length);
      i += length;
      continue;
    }
    const std::string written(text.substr(i, end - i));
    const std::size_t number = std::strtoull(&written[1], nullptr, 10);
    if (number == 0 || number > parameters.size()) {
      fail(declaration.position, "the :cpp of `{}` uses {}, but it has {}", declaration.name.text(), written,
           counted(parameters.size(), "operand"));
    }
    result += parameters[number - 1];
    i = end;
  }
  return result;
}

// A lone type variable is one operand even where it stands for a tuple, unless the `:cpp` asks for more.
bool takes_whole_argument(const Declaration& declaration) {
  return declaration.argument.is(TypeKind::Variable) && !declaration.variadic &&
         std::ranges::none_of(std::string_view("23456789"), [&](char digit) {
           return declaration.cpp.text().find(std::string{'$', digit}) != std::string_view::npos;
         });
}

std::string inline_definition(Unit& unit, const Routine& routine) {
  const Declaration& declaration = *routine.source->declaration;
  for (const Symbol include : declaration.includes) {
    const std::string_view header = include.text();
    if (header.empty() || header.find_first_of("\r\n") != std::string_view::npos) {
      fail(declaration.position, "the :include of `{}` must name one header", declaration.name.text());
    }
    if (const auto part = header.substr(0, header.find('.'));
        declaration.is_library() && !runtime_file(part).empty()) {
      unit.runtime.need(part);
      continue;
    }
    unit.runtime.include_own(header[0] == '<' || header[0] == '"' ? std::string(header)
                                                                  : fmt::format("\"{}\"", header));
  }
  const std::vector<std::string> parameters = parameter_names(unit, routine);
  std::vector<std::string> operands = parameters;
  if (parameters.size() != 1 && takes_whole_argument(declaration)) {
    operands = {
        fmt::format("({}{{{}}})", unit.runtime.spell(routine.source->argument), fmt::join(parameters, ", "))};
  }
  const std::string expression = expand(declaration, operands);
  Set<std::string> unused(parameters.begin(), parameters.end());
  for_each_identifier(expression, [&](std::string_view name) { unused.erase(std::string(name)); });
  const Type result = routine.source->result;
  const std::string body =
      result == Type::tuple({})     ? fmt::format("static_cast<void>({});\n  return {{}};", expression)
      : result.is(TypeKind::Opaque) ? fmt::format("return {}({});", unit.runtime.spell(result), expression)
                                    : fmt::format("return {};", expression);
  return fmt::format("{} {{\n  {}\n}}\n", signature(unit, routine, unused.empty() ? "" : "[[maybe_unused]] "),
                     body);
}

// See Unit::Name::facade. Views in a closure are out of reach, so there the operands are copied instead.
std::string public_definition(Unit& unit, const Routine& routine) {
  const Function& function = *routine.source;
  const bool gives_function = function.result.holds_function();
  const bool copies_strings =
      holds_string(function.result) || (gives_function && holds_string(function.argument));
  unit.runtime.need(copies_strings ? "lasting" : "owned");
  std::string operands;
  const std::vector<std::string> names = parameter_names(unit, routine);
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::string operand = names[i];
    if (unit.keeps(routine, i) && is_counted(routine.parameters[i])) operand = "std::move(" + operand + ")";
    if (gives_function && (routine.parameters[i].holds_tensor() || holds_string(routine.parameters[i])))
      operand = "rt::owned(" + operand + ")";
    operands += (i > 0 ? ", " : "") + operand;
  }
  return fmt::format("{} {{\n  return rt::owned({}({}));\n}}\n\n",
                     signature(unit, routine, {}, unit.name(routine).facade), unit.callee(routine), operands);
}

std::string external_declarations(Unit& unit) {
  std::string text;
  for (const Routine* routine : unit.module.routines()) {
    if (routine->kind == Routine::Kind::External) text += signature(unit, *routine) + ";\n";
  }
  return text.empty() ? "" : "// To be defined elsewhere.\n" + text + "\n";
}

// The `:cpp`s come first, where no function of the program can hide a name that they use.
std::string definitions(Unit& unit, const Definitions& bodies) {
  std::string text;
  std::string declarations;
  for (const Routine* routine : unit.module.routines()) {
    if (routine->kind == Routine::Kind::Inline) text += inline_definition(unit, *routine) + "\n";
    if (routine->called_early) declarations += signature(unit, *routine) + ";\n";
  }
  if (!declarations.empty()) text += declarations + "\n";
  for (const Definition& body : bodies) {
    text += DefinitionPrinter(unit, body).text() + "\n";
    if (!unit.name(*body.routine).facade.empty()) text += public_definition(unit, *body.routine);
  }
  return unit.tables.definitions() + text;
}

std::string layout(Graph& graph, Type type) {
  std::string parts;
  if (type.is(TypeKind::Tensor) || type.is(TypeKind::Optional)) parts = layout(graph, type.element());
  if (type.is(TypeKind::Tuple)) {
    for (const Type component : type.operands())
      parts += (parts.empty() ? "" : ", ") + layout(graph, component);
  }
  return fmt::format("{{{}, {{{}}}}}", cpp_string(to_string(graph.dummy(type))), parts);
}

std::string main_function(Unit& unit) {
  const Term entry = unit.options.entry.body();
  std::string run = fmt::format("::{}::{}", unit.options.name_space, unit.name(*unit.module.entry()).own);
  if (unit.options.entry.binders().empty()) {
    run += unit.module.entry()->parameters.empty() ? "()" : "({})";
  } else {
    unit.runtime.need("channel");
    run = fmt::format("rewrite::runtime::call_on_received({})", run);
  }
  if (unit.options.result == EntryResult::Sent) {
    unit.runtime.need("channel");
    run = fmt::format("rewrite::runtime::send_result({})", run);
  } else if (unit.options.result == EntryResult::Printed) {
    if (entry.type().holds_function())
      fail(entry.position(), "the result holds a function, which cannot be written out");
    unit.runtime.need("show");
    run = fmt::format("rewrite::runtime::show({}, {});\n      std::putchar('\\n')", run,
                      layout(unit.module.program.graph, entry.type()));
  }
  std::string status = "program()";
  if (std::ranges::any_of(unit.module.routines(), &Routine::called_early)) {
    constexpr std::int64_t bytes_for_a_call = 2048;
    const std::int64_t calls =
        std::clamp<std::int64_t>(unit.module.program.limits.call_depth, 1 << 12, 1LL << 32);
    unit.runtime.need("stack");
    status = fmt::format("rewrite::runtime::on_large_stack(program, {})", calls * bytes_for_a_call);
  }
  return fmt::format(R"(
int main() {{
  static constexpr auto report = [](const std::exception& failure, int status) {{
    std::fflush(stdout);
    std::fprintf(stderr, "%s\n", failure.what());
    return status;
  }};
  const auto program = [] {{
    try {{
      {};
    }} catch (const rewrite::runtime::OutOfMemory& failure) {{
      return report(failure, 1);
    }} catch (const rewrite::cpp::Trap& trap) {{
      return report(trap, 3);
    }}
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return 0;
    std::perror("error: cannot write standard output");
    return 1;
  }};
  return {};
}}
)",
                     run, status);
}

// A header that the program includes, or Python's, may define any name as a macro. Only a `:cpp` means those.
std::string shielded_from_macros(const Unit& unit, const std::string& code) {
  if (!unit.runtime.has_own_headers() && unit.options.python.empty()) return code;
  std::set<std::string_view> names;
  for_each_identifier(code, [&](std::string_view name) { names.insert(name); });
  for (const Routine* routine : unit.module.routines()) {
    if (routine->kind != Routine::Kind::Inline) continue;
    for_each_identifier(routine->source->declaration->cpp.text(),
                        [&](std::string_view name) { names.erase(name); });
  }
  std::string before;
  std::string after;
  for (const std::string_view name : names) {
    if (name[0] <= '9' || is_reserved(name) || name == "defined") continue;
    before += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", name);
    after += fmt::format("#pragma pop_macro(\"{}\")\n", name);
  }
  return before + "\n" + code + after;
}

std::string in_namespace(const Unit& unit, const std::string& code) {
  return unit.runtime.enclose(shielded_from_macros(unit, code), unit.options.name_space);
}

}  // namespace
}  // namespace backend

std::string emit_cpp(Program& program, Slice<Function*> exported, const EmitOptions& given) {
  const EmitOptions options = backend::with_legal_namespace(given);
  const std::string notice = fmt::format("// Generated by rewrite. Compile as C++20{}.\n",
                                         options.parallel ? ", with -fopenmp for threads" : "");
  backend::Module module(program, exported, options.entry, options.signatures);
  const backend::Definitions bodies = backend::run_passes(module, options);
  backend::Unit unit(module, bodies, options);
  const std::string externals = backend::external_declarations(unit);
  const std::string definitions = backend::definitions(unit, bodies);
  if (options.entry) {
    const std::string main = backend::main_function(unit);
    return fmt::format("{}{}{}", notice, backend::in_namespace(unit, externals + definitions), main);
  }
  // The inline namespace keeps the helpers of two headers apart, even in one namespace.
  const std::uint64_t id = backend::fingerprint(options.name_space + externals + definitions);
  const std::string code =
      fmt::format("{0}inline namespace unit_{1:016x} {{\n\n{2}}}  // namespace unit_{1:016x}\n", externals,
                  id, definitions);
  if (!options.python.empty()) {
    const backend::PythonBindings bindings = backend::python_bindings(unit);
    // Python's header has to come before the standard ones.
    return fmt::format("{}#include <Python.h>\n\n{}{}", notice,
                       backend::in_namespace(unit, code + bindings.definitions), bindings.entry);
  }
  return fmt::format("{0}#ifndef REWRITE_UNIT_{1:016X}\n#define REWRITE_UNIT_{1:016X}\n\n{2}{3}\n#endif\n",
                     notice, id, backend::in_namespace(unit, code),
                     backend::namespace_alias(given.name_space, options.name_space));
}

std::string emit_stubs(Program& program, Slice<Function*> exported, const EmitOptions& given,
                       const std::string& header_name) {
  if (header_name.find_first_of("\"\r\n") != std::string::npos)
    fail({}, "--header: C++ cannot include `{}`", header_name);
  const EmitOptions options = backend::with_legal_namespace(given);
  const backend::Module module(program, exported, options.entry, options.signatures);
  backend::Unit unit(module, {}, options);
  std::string stubs;
  for (const backend::Routine* routine : unit.module.routines()) {
    if (routine->kind != backend::Routine::Kind::External) continue;
    const Function& function = *routine->source;
    stubs += fmt::format(
        "{} {{\n  throw Trap({}, {});\n}}\n\n", backend::signature(unit, *routine, "[[maybe_unused]] "),
        backend::cpp_string(program.sources.describe(function.declaration->position)),
        backend::cpp_string(fmt::format("`{}` has not been written yet", function.name.text())));
  }
  const std::string notice =
      "// Skeletons of the functions that the program leaves to you. Replace each `throw`.\n";
  if (header_name.empty()) return notice + backend::in_namespace(unit, stubs);
  return fmt::format("{0}#include \"{1}\"\n\nnamespace {2} {{\n\n{3}}}  // namespace {2}\n", notice,
                     header_name, options.name_space, stubs);
}

}  // namespace rewrite
