#include "emit/emit.hpp"

#include <algorithm>

#include "emit/writer.hpp"
#include "print/printer.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace rewrite {
namespace emitter {
namespace {

void check_namespace(std::string_view name) {
  for (std::string_view rest = name;;) {
    const std::string_view part = rest.substr(0, rest.find("::"));
    if (part.empty() || (part[0] >= '0' && part[0] <= '9') || part == "main" ||
        interface_name(part) != part) {
      fail({}, "`{}` cannot be the name of a C++ namespace", name);
    }
    if (part.size() == rest.size()) return;
    rest.remove_prefix(part.size() + 2);
  }
}

// For a routine without a Lambda: the declaration's names, if they are those of the C++ parameters.
std::vector<std::string> parameter_names(Unit& unit, const Routine& routine) {
  const Declaration* declaration = routine.function->declaration;
  const bool named =
      declaration != nullptr && declaration->parameter_names.size() == routine.parameters.size();
  Names names(&unit.names);
  std::vector<std::string> result;
  result.reserve(routine.parameters.size());
  for (std::size_t i = 0; i < routine.parameters.size(); ++i) {
    result.push_back(names.scoped(named ? readable_name(declaration->parameter_names[i].text())
                                        : fmt::format("a{}", i + 1)));
  }
  return result;
}

std::string signature(Unit& unit, const Routine& routine, std::string_view attribute = {}) {
  std::string list;
  const std::vector<std::string> names = parameter_names(unit, routine);
  for (std::size_t i = 0; i < names.size(); ++i) {
    list += fmt::format("{}{}{} {}", i > 0 ? ", " : "", attribute, unit.parameter_type(routine, i), names[i]);
  }
  if (routine.takes_position) list += list.empty() ? "const char*" : ", const char*";
  return fmt::format("{}({})", heading(unit, routine), list);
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

std::string inline_definition(Unit& unit, const Routine& routine) {
  const Declaration& declaration = *routine.function->declaration;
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
    unit.runtime.include(header[0] == '<' || header[0] == '"' ? std::string(header)
                                                              : fmt::format("\"{}\"", header));
  }
  std::vector<std::string> unused = parameter_names(unit, routine);
  const std::string expression = expand(declaration, unused);
  for_each_identifier(expression, [&](std::string_view name) { std::erase(unused, name); });
  const Type result = routine.function->result;
  const std::string body =
      result == Type::tuple({})     ? fmt::format("static_cast<void>({});\n  return {{}};", expression)
      : result.is(TypeKind::Opaque) ? fmt::format("return {}({});", unit.runtime.spell(result), expression)
                                    : fmt::format("return {};", expression);
  return fmt::format("{} {{\n  {}\n}}\n", signature(unit, routine, unused.empty() ? "" : "[[maybe_unused]] "),
                     body);
}

std::string external_declarations(Unit& unit) {
  std::string text;
  for (const Routine* routine : unit.routines()) {
    if (routine->kind == Routine::Kind::External) text += signature(unit, *routine) + ";\n";
  }
  return text.empty() ? "" : "// To be defined elsewhere.\n" + text + "\n";
}

// The `:cpp`s come first, where no function of the program can hide a name that they use.
std::string definitions(Unit& unit) {
  std::string text;
  std::string declarations;
  for (const Routine* routine : unit.routines()) {
    if (routine->kind == Routine::Kind::Inline) text += inline_definition(unit, *routine) + "\n";
    if (routine->called_early) declarations += signature(unit, *routine) + ";\n";
  }
  if (!declarations.empty()) text += declarations + "\n";
  for (const Routine* routine : unit.routines()) {
    if (routine->kind == Routine::Kind::Defined) text += Writer(unit, *routine).definition() + "\n";
  }
  return text;
}

std::string layout(Graph& graph, Type type) {
  if (type.is(TypeKind::Tensor)) type = Type::tensor(1, type.element());
  std::string parts;
  if (type.is(TypeKind::Tensor) || type.is(TypeKind::Optional)) parts = layout(graph, type.element());
  if (type.is(TypeKind::Tuple)) {
    for (const Type component : type.operands())
      parts += (parts.empty() ? "" : ", ") + layout(graph, component);
  }
  const bool has_dummy = !is_scalar(type) && !type.is(TypeKind::Tuple);
  return fmt::format("{{{}, {{{}}}}}", cpp_string(has_dummy ? to_string(graph.dummy(type)) : ""), parts);
}

std::string main_function(Unit& unit) {
  const Term entry = unit.options.entry;
  std::string run = fmt::format("{}::{}({})", unit.options.name_space, unit.entry().name,
                                unit.entry().parameters.empty() ? "" : "{}");
  if (unit.options.print_result) {
    if (entry.type().holds_function())
      fail(entry.position(), "the result holds a function, which cannot be written out");
    unit.runtime.need("show");
    run = fmt::format("rewrite::runtime::show({}, {});\n    std::putchar('\\n')", run,
                      layout(unit.program.graph, entry.type()));
  }
  return fmt::format(R"(
int main() {{
  try {{
    {};
  }} catch (const rewrite::cpp::Trap& trap) {{
    std::fflush(stdout);
    std::fprintf(stderr, "%s\n", trap.what());
    return 3;
  }}
}}
)",
                     run);
}

std::string in_namespace(Unit& unit, const std::string& code) {
  const std::string& aliases = unit.runtime.aliases();
  return fmt::format(R"({0}namespace {1} {{

using namespace ::rewrite::cpp;
namespace rt = ::rewrite::runtime;

{2}{3}{4}}}  // namespace {1}

#pragma GCC diagnostic pop
)",
                     unit.runtime.prelude(), unit.options.name_space, aliases, aliases.empty() ? "" : "\n",
                     code);
}

std::uint64_t fingerprint(std::string_view text) {
  std::uint64_t hash = 0;
  for (const char byte : text) hash = mix(hash + 1, static_cast<unsigned char>(byte));
  return hash;
}

}  // namespace
}  // namespace emitter

std::string emit_cpp(Program& program, Slice<Function*> exported, const EmitOptions& options) {
  const std::string notice =
      fmt::format("// Generated by rewrite. Compile as C++20, with -ffp-contract=off for exact floats{}.\n",
                  options.parallel ? " and -fopenmp for threads" : "");
  emitter::check_namespace(options.name_space);
  emitter::Unit unit(program, exported, options);
  const std::string externals = emitter::external_declarations(unit);
  const std::string definitions = emitter::definitions(unit);
  if (options.entry) {
    const std::string main = emitter::main_function(unit);
    return fmt::format("{}{}{}", notice, emitter::in_namespace(unit, externals + definitions), main);
  }
  // The inline namespace keeps the helpers of two headers apart, even in one namespace.
  const std::uint64_t id = emitter::fingerprint(options.name_space + externals + definitions);
  const std::string code =
      fmt::format("{0}inline namespace unit_{1:016x} {{\n\n{2}}}  // namespace unit_{1:016x}\n", externals,
                  id, definitions);
  return fmt::format("{0}#ifndef REWRITE_UNIT_{1:016X}\n#define REWRITE_UNIT_{1:016X}\n\n{2}\n#endif\n",
                     notice, id, emitter::in_namespace(unit, code));
}

std::string emit_stubs(Program& program, Slice<Function*> exported, const EmitOptions& options,
                       const std::string& header_name) {
  emitter::check_namespace(options.name_space);
  emitter::Unit unit(program, exported, options);
  std::string stubs;
  for (const emitter::Routine* routine : unit.routines()) {
    if (routine->kind != emitter::Routine::Kind::External) continue;
    const Function& function = *routine->function;
    stubs += fmt::format(
        "{} {{\n  throw Trap({}, {});\n}}\n\n", emitter::signature(unit, *routine, "[[maybe_unused]] "),
        emitter::cpp_string(program.sources.describe(function.declaration->position)),
        emitter::cpp_string(fmt::format("`{}` has not been written yet", function.name.text())));
  }
  const std::string notice =
      "// Skeletons of the functions that the program leaves to you. Replace each `throw`.\n";
  if (header_name.empty()) return notice + emitter::in_namespace(unit, stubs);
  return fmt::format("{0}#include \"{1}\"\n\nnamespace {2} {{\n\n{3}}}  // namespace {2}\n", notice,
                     header_name, options.name_space, stubs);
}

}  // namespace rewrite
