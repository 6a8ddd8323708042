// The part of the Builder that makes calls, and the names of functions as values.
#include <algorithm>

#include "front/builder.hpp"
#include "front/mentions.hpp"
#include "front/program.hpp"
#include "front/resolver.hpp"
#include "ir/substitute.hpp"

namespace rewrite {
namespace {

// Whether the function is given functions only where it declares them, and never gives one back.
bool keeps_functions_static(const Function& callee) {
  if (callee.declaration == nullptr) return true;
  if (callee.result.holds_function() && !callee.result.is_stage()) return false;
  return callee.primitive() == Primitive::None || !callee.argument.holds_function() ||
         callee.declaration->argument.holds_function();
}

}  // namespace

Term Builder::call(const FunctionName& name, Slice<Term> operands, Position at, Slice<Name> names) {
  Terms all(operands.begin(), operands.end());
  Function& callee = resolve(name, all, Role::Function, at, names);
  return graph_.call(callee, all, placed(at));
}

Function& Builder::resolve(const FunctionName& name, Terms& operands, Role role, Position at,
                           Slice<Name> names) {
  Resolver& resolver = program_.resolver();
  if (!names.empty()) {
    SmallVector<Type> known;
    for (const Term operand : operands) known.push_back(operand ? operand.type() : Type::unknown());
    std::vector<Type> signatures;
    for (const Declaration* candidate :
         program_.declared.overloads.candidates(name, Type::argument_of(known), role))
      signatures.push_back(candidate->argument);
    fill_in_names(signatures, operands, names);
  }
  Function& callee = resolver.resolve(name, types_of(operands), at, role);
  if (Mentions* mentions = program_.mentions()) mentions->callees[at.offset].push_back(&callee);
  if (setting_.completes_calls) {
    resolver.complete();
    if (callee.broken) fail(at, "`{}` has an error at {}", name.name.text(), to_string(callee.argument));
  }
  if (!keeps_functions_static(callee))
    fail(at, "a function that passes through `{}` cannot be resolved at compile time", name.name.text());
  return callee;
}

Term Builder::apply(Term function, Slice<Term> operands, Position at, Slice<Name> names) {
  const Type type = function.type();
  if (type.is(TypeKind::Label))
    return jump(function, std::vector<Part>(operands.begin(), operands.end()), at);
  const bool is_open = type.is(TypeKind::Unknown) || type.is(TypeKind::Variable);
  if (!type.is(TypeKind::Lam) && !is_open)
    fail(at, "this calls {}, which is not a function", to_string(type));
  Terms all(operands.begin(), operands.end());
  if (!names.empty()) fill_in_names({is_open ? type : type[0]}, all, names);
  if (!is_open) check_argument(type[0], all, at);
  return graph_.apply(function, all, placed(at));
}

Term Builder::inline_call(Slice<Term> parameters, Term body, Slice<Term> operands, Position at) {
  if (!std::ranges::equal(parameters, operands, {}, &Term::type, &Term::type))
    check_argument(Type::argument_of(types_of(parameters)), operands, at);
  return bind_argument(graph_, body, parameters, operands);
}

void Builder::check_argument(Type wanted, Slice<Term> operands, Position at) const {
  const Type given = Type::argument_of(types_of(operands));
  if (given == wanted || ((given.is_generic() || setting_.is_generic) && may_unify(given, wanted))) return;
  fail(at, "this function takes {}, not {}{}", to_string(wanted), to_string(given),
       difference(wanted, given));
}

void Builder::fill_in_names(Slice<Type> signatures, Terms& operands, Slice<Name> names) {
  for (const Type signature : signatures) {
    if (Terms completed = operands; infer_names(signature, completed, names)) {
      operands = std::move(completed);
      return;
    }
  }
  const bool others_known =
      std::ranges::none_of(operands, [](Term each) { return each && each.type().is_generic(); });
  for (const auto& [index, name, at] : names)
    operands[index] = function_value(name, others_known ? Type() : Type::unknown(), at);
}

// Fills in the names, each as soon as the signature says what it is applied to.
bool Builder::infer_names(Type signature, Terms& operands, Slice<Name> names) {
  const bool is_spread = operands.size() != 1;
  if (is_spread && (!signature.is(TypeKind::Tuple) || signature.size() != operands.size())) return false;
  const auto wanted = [&](std::size_t i) { return is_spread ? signature[i] : signature; };
  TypeBindings bindings;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (operands[i] && !match(wanted(i), operands[i].type(), bindings)) return false;
  }
  for (std::size_t round = 0; round < names.size(); ++round) {
    for (const auto& [i, name, at] : names) {
      if (operands[i]) continue;
      if (!wanted(i).is(TypeKind::Lam)) return false;
      const auto is_bound = [&](Symbol variable) { return static_cast<bool>(bindings.find(variable)); };
      if (!std::ranges::all_of(variables_of(wanted(i)[0]), is_bound)) continue;
      const Type argument = substitute(wanted(i)[0], bindings);
      if (program_.resolver().try_resolve(name, {argument}, at) == nullptr && !argument.is(TypeKind::Tuple))
        return false;
      operands[i] = function_value(name, argument, at);
      if (!match(wanted(i), operands[i].type(), bindings) && !setting_.is_generic) return false;
    }
  }
  return std::ranges::all_of(operands, [](Term each) { return static_cast<bool>(each); });
}

Term Builder::function_value(const FunctionName& name, Type argument, Position at) {
  const Terms parameters = parameters_for(argument ? argument : sole_argument(name, at), at);
  return graph_.lambda(parameters, call(name, parameters, at), placed(at));
}

Term Builder::function_value(Function& function, Position at) {
  const Terms parameters = parameters_for(function.argument, at);
  return graph_.lambda(parameters, graph_.call(function, parameters, placed(at)), placed(at));
}

Terms Builder::parameters_for(Type argument, Position at) {
  static const Symbol name("x");
  const bool is_spread = argument.is(TypeKind::Tuple) && argument.size() != 1 && !argument.is_generic();
  Terms parameters;
  for (const Type type : is_spread ? argument.operands() : std::span(&std::as_const(argument), 1)) {
    parameters.push_back(setting_.is_generic ? graph_.variable_for({}, name, type, placed(at))
                                             : graph_.variable(name, type, placed(at)));
  }
  return parameters;
}

Type Builder::sole_argument(const FunctionName& name, Position at) const {
  if (name.qualifier && !name.is_prefixed()) return name.qualifier;
  auto candidates = program_.declared.overloads.candidates(name);
  if (!std::ranges::all_of(candidates, &Declaration::is_library))
    std::erase_if(candidates, std::mem_fn(&Declaration::is_library));
  if (candidates.empty()) fail(at, "unknown function `{}`", name.name.text());
  if (candidates.size() == 1 && !candidates[0]->is_polymorphic()) return candidates[0]->argument;
  fail(at, "which `{0}` is meant does not follow from the other operands; write [{0} TYPE]",
       name.name.text());
}

}  // namespace rewrite
