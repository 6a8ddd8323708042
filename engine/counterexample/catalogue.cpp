#include "counterexample/catalogue.hpp"

#include <algorithm>

#include "front/resolver.hpp"

namespace rewrite {
namespace {

Type vector_of(Type element) { return Type::tensor(1, element); }

// Whether a stage's plain function could be of this stage type, and if so with what bindings.
bool declares_stage(const Declaration& declaration, Type stage, TypeBindings& bindings) {
  using Sort = Declaration::Kind;
  if (stage.is(TypeKind::Producer))
    return declaration.kind == Sort::Producer && match(declaration.result, vector_of(stage[0]), bindings);
  const bool consumes = stage.is(TypeKind::Consumer);
  return declaration.kind == (consumes ? Sort::Consumer : Sort::Transformer) &&
         match(operand_types(declaration.argument).back(), vector_of(stage[0]), bindings) &&
         match(declaration.result, consumes ? stage[1] : vector_of(stage[1]), bindings);
}

}  // namespace

void classify_variables(Type type, Set<Symbol>& ranks, Set<Symbol>& repeated, bool under_repeat) {
  if (type.is(TypeKind::Variable) && under_repeat) repeated.insert(type.name());
  if ((type.is(TypeKind::Tensor) || type.is(TypeKind::Index)) && type[0].is(TypeKind::Variable))
    ranks.insert(type[0].name());
  for (const Type operand : type.operands())
    classify_variables(operand, ranks, repeated, under_repeat || type.is(TypeKind::Repeat));
}

const std::vector<Function*>& Catalogue::functions(Type type) {
  const auto [entry, is_new] = by_type_.try_emplace(to_source(type));
  if (!is_new) return entry->second;
  std::ranges::copy_if(all_functions(), std::back_inserter(entry->second), [&](const Function* function) {
    TypeBindings bindings;
    return match(type, Type::lam(function->argument, function->result), bindings);
  });
  return entry->second;
}

const std::vector<Function*>& Catalogue::stages(Type type) {
  const auto [entry, is_new] = by_type_.try_emplace(to_source(type));
  if (!is_new) return entry->second;
  for (const Declaration& declaration : program_.declared.functions) {
    TypeBindings bindings;
    if (!declares_stage(declaration, type, bindings)) continue;
    if (Function* plain = instantiate(declaration, bindings, Type::integer())) entry->second.push_back(plain);
  }
  return entry->second;
}

SmallVector<Function*> Catalogue::instances(const Declaration& declaration) {
  SmallVector<Function*> found;
  for (const Type filler : {Type::integer(), Type::floating()}) {
    Function* function = instantiate(declaration, {}, filler);
    if (function != nullptr && (found.empty() || function != found.back())) found.push_back(function);
  }
  return found;
}

const std::vector<Type>& Catalogue::known_parameters(Symbol type, std::size_t index) {
  if (!parameters_) {
    parameters_.emplace();
    Set<Type> seen;
    for (const Declaration& declaration : program_.declared.functions) {
      for (const Type each : {declaration.argument, declaration.result}) note_parameters(each, seen);
    }
  }
  return (*parameters_)[{type, index}];
}

void Catalogue::note_parameters(Type type, Set<Type>& seen) {
  if (!seen.insert(type).second) return;
  for (std::size_t i = 0; i < type.size(); ++i) {
    if (type.is(TypeKind::Opaque) && !type[i].is_generic())
      (*parameters_)[{type.name(), i}].push_back(type[i]);
    note_parameters(type[i], seen);
  }
}

const std::vector<Function*>& Catalogue::all_functions() {
  if (!all_.empty()) return all_;
  for (const Declaration& declaration : program_.declared.functions) {
    for (Function* function : instances(declaration)) {
      if (function->body || function->primitive() != Primitive::None) all_.push_back(function);
    }
  }
  return all_;
}

// With `filler` for each type that is still open.
Function* Catalogue::instantiate(const Declaration& declaration, TypeBindings bindings, Type filler) {
  Set<Symbol> ranks;
  Set<Symbol> repeated;
  classify_variables(declaration.argument, ranks, repeated);
  Set<Symbol> repeated_in_result;
  classify_variables(declaration.result, ranks, repeated_in_result);
  for (const Symbol variable : variables_of(declaration.argument)) {
    if (bindings.find(variable)) continue;
    const Type one = ranks.contains(variable) ? Type::of_rank(1) : filler;
    bindings.bind(variable, repeated.contains(variable) ? Type::make(TypeKind::Sequence, {one, one}) : one);
  }
  const Type argument = substitute(declaration.argument, bindings);
  if (argument.is_generic() || !satisfies(bindings, declaration.constraints)) return nullptr;
  Function& function = program_.resolver().instance({&declaration, bindings}, argument, {});
  program_.resolver().complete();
  return function.broken || function.result.is_generic() ? nullptr : &function;
}

}  // namespace rewrite
