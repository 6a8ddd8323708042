#include "emit/unit.hpp"

#include <algorithm>

namespace rewrite::backend {
namespace {

bool is_interface(const Routine* routine) {
  return routine->is_exported || routine->kind == Routine::Kind::External;
}

}  // namespace

Unit::Unit(const Module& module, const Definitions& definitions, const EmitOptions& options)
    : module(module),
      options(options),
      runtime(module.program.single_precision),
      tables(module.graph, runtime) {
  runtime.need("exact");
  runtime.need("trap");
  for (const Definition& definition : definitions) definitions_[definition.routine] = &definition;
  name_interface();
  name_internals();
  find_allocators();
}

// Overloads stay overloads. One that C++ could not tell from an earlier one gets a number.
void Unit::name_interface() {
  Set<std::string> type_names;
  for (const TypeDeclaration& type : module.program.declared.types) {
    if ((*type.form)[0].is("type")) type_names.insert(interface_name(type.name.text()));
  }
  for (const std::string& name : type_names) names.reserve(name);

  std::vector<Routine*> visible;
  std::ranges::copy_if(module.routines(), std::back_inserter(visible), is_interface);
  std::ranges::stable_sort(visible, {},
                           [](const Routine* routine) { return routine->source->declaration->position; });
  Map<std::string, int> overloads;
  for (Routine* routine : visible) {
    names_[routine].own = interface_name(routine->source->name.text());
    names.reserve(names_[routine].own);
    ++overloads[names_[routine].own];
  }
  Set<std::pair<std::string, Type>> signatures;
  for (Routine* routine : visible) {
    const Type parameters = Type::tuple(routine->parameters);
    names_[routine].is_overloaded = overloads[names_[routine].own] > 1;
    if (!signatures.emplace(names_[routine].own, parameters).second ||
        type_names.contains(names_[routine].own) ||
        (names_[routine].is_overloaded && parameters.holds_function())) {
      names_[routine].own = names.unique(names_[routine].own);
    }
  }
}

void Unit::name_internals() {
  // A `:cpp` means the global names in it, so no function may hide one.
  for (const Routine* routine : module.routines()) {
    if (routine->kind != Routine::Kind::Inline) continue;
    for_each_identifier(routine->source->declaration->cpp.text(),
                        [&](std::string_view name) { names.reserve(std::string(name)); });
  }
  for (Routine* routine : module.routines()) {
    if (!is_interface(routine))
      names_[routine].own = names.unique(readable_name(routine->source->name.text()));
    const Type result = routine->source->result;
    if (routine->is_exported && (result.holds_tensor() || result.holds_function() || holds_string(result))) {
      const std::string inner = names.unique(readable_name(routine->source->name.text()) + "_body");
      names_[routine].facade = std::exchange(names_[routine].own, inner);
      names_[routine].is_overloaded = false;
    }
  }
}

void Unit::find_allocators() {
  for (const Routine* routine : module.defined()) {
    for_each_part(routine->lambda, [&](Term call) {
      if (!call.is(Kind::Call) || !has_any(call.callee().traits, Traits::Costly)) return;
      if (is_counted(call.type()) ||
          (call.primitive() == Primitive::None && allocators_.contains(&module.callee(call))))
        allocators_.insert(routine);
    });
  }
}

bool Unit::opens_pool(const Routine& routine) const {
  return (routine.is_exported || &routine == module.entry()) && allocators_.contains(&routine);
}

std::string Unit::heading(const Routine& routine, const std::string& name) {
  const std::string_view specifiers = routine.kind == Routine::Kind::External ? ""
                                      : routine.is_part                       ? "[[gnu::noinline]] inline "
                                                                              : "inline ";
  return fmt::format("{}{} {}", specifiers, runtime.spell(routine.result()), name);
}

bool Unit::keeps(const Routine& routine, std::size_t index) const {
  return routine.lambda && definitions_.at(&routine)->parameters[index]->mode == Variable::Mode::Value;
}

std::string Unit::parameter_type(Type type, bool kept) {
  return kept || is_scalar(type) ? runtime.spell(type) : fmt::format("const {}&", runtime.spell(type));
}

std::string Unit::parameter_type(const Routine& routine, std::size_t index) {
  const Type type = routine.parameters[index];
  // The user could not define a template in another file.
  if (routine.kind == Routine::Kind::External && type.is(TypeKind::Lam) && !type[0].holds_function() &&
      !type[1].holds_function()) {
    runtime.need("callback");
    return fmt::format("Callback<{}>", runtime.spell_signature(type));
  }
  return parameter_type(type, keeps(routine, index));
}

std::string Unit::callee(const Routine& routine) {
  if (routine.kind == Routine::Kind::External)
    return fmt::format("::{}::{}", options.name_space, name(routine).own);
  // Parentheses keep argument-dependent lookup out of namespace std.
  constexpr std::int64_t largest_searched = 32;
  const auto is_foreign = [](const auto& self, Type type) -> bool {
    return type.parts() > largest_searched || type.is(TypeKind::String) ||
           (type.is(TypeKind::Opaque) && !is_small(type)) ||
           std::ranges::any_of(type.operands(), [&](Type part) { return self(self, part); });
  };
  const bool reaches_std =
      std::ranges::any_of(routine.parameters, [&](Type type) { return is_foreign(is_foreign, type); });
  return reaches_std ? fmt::format("({})", name(routine).own) : name(routine).own;
}

}  // namespace rewrite::backend
