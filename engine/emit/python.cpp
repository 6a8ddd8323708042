#include "emit/python.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace rewrite::backend {
namespace {

bool is_python_keyword(std::string_view name) {
  constexpr std::string_view words =
      " False None True and as assert async await break class continue def del elif else except finally for "
      "from global if import in is lambda nonlocal not or pass raise return try while with yield ";
  return words.find(fmt::format(" {} ", name)) != std::string_view::npos;
}

bool is_ascii_identifier(std::string_view name) {
  return !name.empty() && (name[0] < '0' || name[0] > '9') &&
         std::ranges::all_of(name, is_identifier_character);
}

// `lambda` becomes `lambda_`, so `lambda_` has to become `lambda__`.
std::string python_name(std::string_view name) {
  const std::string plain = escaped_name(name);
  const std::string stem = plain.substr(0, plain.find_last_not_of('_') + 1);
  return is_python_keyword(stem) || stem == "Trap" ? plain + '_' : plain;
}

// A `-` becomes `_`, unless two of the names would then be the same.
std::vector<std::string> python_names(const std::vector<Symbol>& sources) {
  std::vector<std::string> names;
  Map<std::string, int> uses;
  for (const Symbol source : sources) {
    std::string joined(source.text());
    std::ranges::replace(joined, '-', '_');
    ++uses[names.emplace_back(python_name(joined))];
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (uses[names[i]] > 1) names[i] = python_name(sources[i].text());
  }
  return names;
}

// As the source has them, whatever --args says.
SmallVector<Type> written_parameters(const Function& function) {
  if (function.declaration->parameter_names.size() == 1) return {function.argument};
  return parameter_types(function.argument, Signatures::Many);
}

std::vector<std::string> keywords_of(const Function& function) {
  const std::size_t count = written_parameters(function).size();
  std::vector<std::string> names = python_names(function.declaration->parameter_names);
  if (Set<std::string>(names.begin(), names.end()).size() == count) return names;
  names.clear();
  for (std::size_t i = 1; i <= count; ++i) names.push_back(fmt::format("a{}", i));
  return names;
}

// None could not tell the two missing values of an Optional of an Optional apart.
Type foreign_part(Type type) {
  if (type.holds_function()) return type;
  Set<Type> seen{type};
  for (std::vector<Type> pending{type}; !pending.empty();) {
    const Type part = pending.back();
    pending.pop_back();
    if (part.is(TypeKind::Optional) && part.element().is(TypeKind::Optional)) return part;
    if (part.is(TypeKind::Opaque) || part.is(TypeKind::LinearMap)) continue;
    for (const Type operand : part.operands()) {
      if (seen.insert(operand).second) pending.push_back(operand);
    }
  }
  return {};
}

// "mean(v: Vec Float) -> Float"
std::string shown_signature(const std::string& name, const Function& function) {
  const auto shown = [](Type type) {
    const std::string text = to_string(type);
    return text.starts_with('(') && text.ends_with(')') ? text.substr(1, text.size() - 2) : text;
  };
  std::vector<std::string> parameters = keywords_of(function);
  const SmallVector<Type> types = written_parameters(function);
  for (std::size_t i = 0; i < types.size(); ++i) parameters[i] += ": " + shown(types[i]);
  return fmt::format("{}({}) -> {}", name, fmt::join(parameters, ", "), shown(function.result));
}

std::string spell_for_python(Runtime& runtime, Type type) {
  if (!type.is(TypeKind::Lam)) return runtime.spell(type);
  return fmt::format("rt::python::Callable<{}>", runtime.spell_signature(type));
}

void add_operands(const std::string& place, Type type, Signatures signatures, int depth,
                  std::vector<std::string>& operands) {
  if (!is_spread(type, signatures, depth)) return operands.push_back(fmt::format("std::move({})", place));
  for (std::size_t i = 0; i < type.size(); ++i)
    add_operands(fmt::format("{}._{}", place, i + 1), type[i], signatures, depth + 1, operands);
}

// It goes past the facade, since the results are converted while the arguments still live.
std::string caller(Unit& unit, const Routine& routine) {
  const SmallVector<Type> types = written_parameters(*routine.source);
  const Signatures signatures = unit.options.signatures;
  const bool is_whole = types.size() == 1;
  Names names(&unit.names);
  std::vector<std::string> parameters;
  std::vector<std::string> operands;
  for (const Type type : types) {
    const std::string name = names.scoped("a");
    parameters.push_back(fmt::format("[[maybe_unused]] {}& {}", spell_for_python(unit.runtime, type), name));
    add_operands(name, type, signatures, is_whole ? 0 : 1, operands);
  }
  if (!is_whole && signatures == Signatures::One)
    operands = {fmt::format("rt::tuple({})", fmt::join(operands, ", "))};
  return fmt::format("+[]({}) {{ return ::{}::{}({}); }}", fmt::join(parameters, ", "),
                     unit.options.name_space, unit.name(routine).own, fmt::join(operands, ", "));
}

std::string python_function(Unit& unit, const std::string& name,
                            const std::vector<const Routine*>& routines) {
  std::vector<std::string> signatures;
  std::string overloads;
  for (const Routine* routine : routines) {
    std::vector<std::string> keywords = keywords_of(*routine->source);
    std::ranges::transform(keywords, keywords.begin(), cpp_string);
    overloads += fmt::format("      {{{}, {{{}}}, {},\n       {}}},\n",
                             cpp_string(signatures.emplace_back(shown_signature(name, *routine->source))),
                             fmt::join(keywords, ", "), has_any(routine->source->traits, Traits::Effect),
                             caller(unit, *routine));
  }
  // Python takes a first line of this form for inspect.signature().
  const std::vector<std::string> keywords = routines.size() == 1
                                                ? keywords_of(*routines[0]->source)
                                                : std::vector<std::string>{"*args", "**kwargs"};
  const std::string documentation =
      fmt::format("{}({})\n--\n\n{}", name, fmt::join(keywords, ", "), fmt::join(signatures, "\n"));
  return fmt::format("define({}, {}, {{\n{}  }})", cpp_string(name), cpp_string(documentation), overloads);
}

}  // namespace

void check_module_name(const std::string& name) {
  if (!is_ascii_identifier(name) || is_python_keyword(name)) {
    fail({}, "`{}` cannot be the name of a Python module: use ASCII letters, digits and `_`, and no keyword",
         name);
  }
}

Type foreign_to_python(const Function& function) {
  std::vector<Type> crossing{function.result};
  for (const Type type : written_parameters(function)) {
    if (type.is(TypeKind::Lam)) {
      crossing.insert(crossing.end(), {type[0], type[1]});
    } else {
      crossing.push_back(type);
    }
  }
  for (const Type type : crossing) {
    if (const Type part = foreign_part(type)) return part;
  }
  return {};
}

PythonBindings python_bindings(Unit& unit) {
  unit.runtime.need("python_module");
  std::vector<Symbol> sources;
  Map<Symbol, std::vector<const Routine*>> overloads;
  for (const Routine* routine : unit.module.roots()) {
    if (!routine->is_exported) continue;
    std::vector<const Routine*>& same_name = overloads[routine->source->name];
    if (same_name.empty()) sources.push_back(routine->source->name);
    same_name.push_back(routine);
  }

  const std::string define = unit.names.unique("define_functions");
  const std::string module = unit.names.unique("python");
  const std::vector<std::string> names = python_names(sources);
  std::string body;
  for (std::size_t i = 0; i < names.size(); ++i) {
    body += fmt::format("  {}.{};\n", module, python_function(unit, names[i], overloads[sources[i]]));
    if (!is_ascii_identifier(sources[i].text()))
      body +=
          fmt::format("  {}.alias({}, {});\n", module, cpp_string(sources[i].text()), cpp_string(names[i]));
  }
  const std::string& name = unit.options.python;
  return {
      fmt::format("\nstatic void {}([[maybe_unused]] rt::python::Module {}) {{\n{}}}\n\n", define, module,
                  body),
      fmt::format(
          "\n{}PYBIND11_MODULE({}, handle) {{ ::{}::{}(::rewrite::runtime::python::Module(handle)); }}\n",
          may_be_macro(name) ? fmt::format("#undef {}\n", name) : "", name, unit.options.name_space, define)};
}

}  // namespace rewrite::backend
