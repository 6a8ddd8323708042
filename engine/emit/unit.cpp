#include "emit/unit.hpp"

#include <algorithm>

#include "emit/outline.hpp"

namespace rewrite::emitter {
namespace {

Routine::Kind kind_of(const Function& function) {
  if (function.declaration != nullptr && function.declaration->cpp) return Routine::Kind::Inline;
  return function.body ? Routine::Kind::Defined : Routine::Kind::External;
}

bool is_interface(const Routine& routine) {
  return routine.exported || routine.kind == Routine::Kind::External;
}

}  // namespace

bool holds_string(Type type) {
  Set<Type> seen{type};
  for (std::vector<Type> open{type}; !open.empty();) {
    const Type next = open.back();
    open.pop_back();
    if (next.is(TypeKind::String)) return true;
    if (next.is(TypeKind::Opaque)) continue;
    for (const Type part : next.operands()) {
      if (seen.insert(part).second) open.push_back(part);
    }
  }
  return false;
}

bool is_scalar(Type type) { return type.kind() <= TypeKind::Felt; }

Unit::Unit(Program& program, Slice<Function*> exported, const EmitOptions& options)
    : program(program),
      options(options),
      convention(program.graph, options.signatures),
      runtime(program.single_precision),
      tables(program, runtime) {
  runtime.need("exact");
  runtime.need("trap");
  for (const Function* function : exported) add(*function).exported = true;
  if (options.entry) {
    entry_ = {.name = Symbol("run"),
              .argument = Type::tuple({}),
              .result = options.entry.type(),
              .body = program.graph.lambda({}, options.entry)};
    add(entry_).takes_position = false;
  } else {
    add_externals();
  }
  ownership_.emplace(convention, definitions_);
  name_interface();
  name_internals();
}

Routine& Unit::add(const Function& function, bool is_part) {
  if (const auto known = by_function_.find(&function); known != by_function_.end()) {
    known->second->called_early |= unfinished_.contains(known->second);
    return *known->second;
  }
  Routine& routine = routines_.emplace_back(Routine{&function, kind_of(function)});
  by_function_.emplace(&function, &routine);
  routine.is_part = is_part;
  routine.parameters = Convention::parameters(
      function.argument, routine.kind == Routine::Kind::Inline ? Signatures::Many : options.signatures);
  if (routine.kind == Routine::Kind::Defined) {
    routine.lambda = convention.normalise(
        is_part ? function.body : outline(program.graph, function, tables.extract(function.body), parts_));
    routine.takes_position =
        !function.body.position() && has_any(function.body.body().traits(), Traits::MayTrap);
    definitions_.emplace(&function, routine.lambda);
    unfinished_.insert(&routine);
    add_callees(routine.lambda);
    unfinished_.erase(&routine);
  }
  order_.push_back(&routine);
  return routine;
}

void Unit::add_callees(Term term) {
  for (const Term operand : term.operands()) add_callees(operand);
  if (term.is(Kind::Call) && term.primitive() == Primitive::None && !contents_of_table(term)) {
    add(term.callee(), term.callee().declaration == nullptr);
  }
}

// A header declares the program's edefs even if nothing calls them, so that their stubs stay valid.
void Unit::add_externals() {
  for (const Declaration& declaration : program.declared.functions) {
    if (declaration.origin != Origin::Program || declaration.kind != Declaration::Kind::External ||
        declaration.means != nullptr || declaration.cpp || declaration.is_polymorphic() ||
        declaration.result.is_generic() || declaration.result.holds_function()) {
      continue;
    }
    const Function* function = program.resolve(declaration.name, declaration.argument, Origin::Program);
    if (function != nullptr && function->declaration == &declaration) add(*function);
  }
}

// Overloads stay overloads. One that C++ could not tell from an earlier one gets a number.
void Unit::name_interface() {
  Set<std::string> type_names;
  for (const TypeDeclaration& type : program.declared.types) {
    if ((*type.form)[0].is("type")) type_names.insert(interface_name(type.name.text()));
  }
  for (const std::string& name : type_names) names.reserve(name);

  std::vector<Routine*> visible;
  std::ranges::copy_if(order_, std::back_inserter(visible),
                       [](const Routine* routine) { return is_interface(*routine); });
  std::ranges::stable_sort(visible, {},
                           [](const Routine* routine) { return routine->function->declaration->position; });
  Map<std::string, int> overloads;
  for (Routine* routine : visible) {
    routine->name = interface_name(routine->function->name.text());
    names.reserve(routine->name);
    ++overloads[routine->name];
  }
  Set<std::pair<std::string, Type>> signatures;
  for (Routine* routine : visible) {
    const Type parameters = Type::tuple(routine->parameters);
    routine->overloaded = overloads[routine->name] > 1;
    if (!signatures.emplace(routine->name, parameters).second || type_names.contains(routine->name) ||
        (routine->overloaded && parameters.holds_function())) {
      routine->name = names.unique(routine->name);
    }
  }
}

void Unit::name_internals() {
  // A `:cpp` means the global names in it, so no function may hide one.
  for (const Routine* routine : order_) {
    if (routine->kind != Routine::Kind::Inline) continue;
    for_each_identifier(routine->function->declaration->cpp.text(),
                        [&](std::string_view name) { names.reserve(std::string(name)); });
  }
  for (Routine* routine : order_) {
    if (!is_interface(*routine)) routine->name = names.unique(readable_name(routine->function->name.text()));
    const Type result = routine->function->result;
    if (routine->exported && (result.holds_tensor() || result.holds_function() || holds_string(result))) {
      const std::string inner = names.unique(readable_name(routine->function->name.text()) + "_body");
      routine->public_name = std::exchange(routine->name, inner);
      routine->overloaded = false;
    }
  }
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
    std::string operands;
    for (const Type operand : Convention::parameters(type[0], Signatures::Many)) {
      operands += (operands.empty() ? "" : ", ") + runtime.spell(operand);
    }
    return fmt::format("Callback<{}({})>", runtime.spell(type[1]), operands);
  }
  return parameter_type(type, routine.lambda && ownership_->is_kept(routine.lambda.binders()[index]));
}

std::string Unit::callee(const Routine& routine) {
  if (routine.kind == Routine::Kind::External)
    return fmt::format("::{}::{}", options.name_space, routine.name);
  // Parentheses keep argument-dependent lookup out of namespace std.
  const bool reaches_std = std::ranges::any_of(routine.parameters, [&](Type type) {
    const std::string spelled = runtime.spell(type);
    return spelled.find("std::") != std::string::npos || spelled.find("Type_") != std::string::npos;
  });
  return reaches_std ? fmt::format("({})", routine.name) : routine.name;
}

}  // namespace rewrite::emitter
