#include "front/resolver.hpp"

#include <algorithm>

#include "front/definitions.hpp"
#include "front/effects.hpp"
#include "front/program.hpp"

namespace rewrite {
namespace {

constexpr std::size_t most_notes = 8;
constexpr std::size_t most_problems = 100;

// "(Tuple 't 't) for 't in Integer, Float"
std::string describe_argument(const Declaration& declaration) {
  std::string text = to_string(declaration.argument);
  for (const TypeConstraint& constraint : declaration.constraints) {
    for (const Type member : constraint.members) {
      const bool is_first = member == constraint.members.front();
      text += (is_first ? fmt::format(" for {} in ", constraint.variable.text()) : ", ") + to_string(member);
    }
  }
  return text;
}

// The type of a call's result, or Unknown if the argument leaves it open.
Type result_of(const Declaration& declaration, TypeBindings bindings) {
  for (const Symbol variable : variables_of(declaration.result)) {
    if (bindings.find(variable)) continue;
    if (!declaration.result.is_stage()) return Type::unknown();
    bindings.bind(variable, Type::never());  // a consumer that always jumps
  }
  return substitute(declaration.result, bindings);
}

Traits declared_traits(const Declaration& declaration, Type argument) {
  if (declaration.primitive != Primitive::None) return traits_of(declaration.primitive, argument);
  if (declaration.kind != Declaration::Kind::External) return Traits::None;
  return (declaration.effect ? Traits::Effect : Traits::None) |
         (declaration.means != nullptr ? Traits::None : Traits::Costly);
}

bool has_body(const Declaration& declaration) {
  if (declaration.form == nullptr) return false;
  return declaration.kind == Declaration::Kind::Def || declaration.is_stage() || declaration.means != nullptr;
}

// A variable that is bound to a rank where a type must stand, or the other way round. A parameter of a
// declared type may be either.
Symbol misplaced_variable(Type type, const TypeBindings& bindings, bool wants_rank = false) {
  if (!type.is_generic()) return {};
  if (type.is(TypeKind::Variable)) {
    const Type bound = bindings.find(type.name());
    const bool is_one = bound && !bound.is(TypeKind::Sequence);
    return is_one && bound.is(TypeKind::Rank) != wants_rank ? type.name() : Symbol();
  }
  for (std::size_t i = 0; i < type.size(); ++i) {
    if (type.is(TypeKind::Opaque) && type[i].is(TypeKind::Variable)) continue;
    const bool is_rank = i == 0 && (type.is(TypeKind::Tensor) || type.is(TypeKind::Index));
    if (const Symbol variable = misplaced_variable(type[i], bindings, is_rank)) return variable;
  }
  return {};
}

}  // namespace

FunctionName name_of(const Function& function) {
  if (function.argument.is_generic()) return static_cast<const Placeholder&>(function).written;
  return {function.name, function.declaration->qualifier,
          function.declaration->is_library() ? Origin::Library : Origin::Program};
}

Resolver::Resolver(Program& program)
    : program_(program), overloads_(program.declared.overloads), derivations_(program) {}

Function& Resolver::resolve(const FunctionName& name, Slice<Type> operands, Position at, Role role) {
  Function* function = try_resolve(name, operands, at, role);
  if (function == nullptr) explain_failure(name, operands, at, role);
  return *function;
}

Function* Resolver::try_resolve(const FunctionName& name, Slice<Type> operands, Position at, Role role) {
  const Type argument = Type::argument_of(operands);
  if (name.qualifier && !name.is_prefixed() && !may_unify(argument, name.qualifier)) return nullptr;
  if (argument.is_generic()) return placeholder(name, operands, role);

  const int manner =
      static_cast<int>(role) * 4 + (name.origin == Origin::Library ? 2 : 0) + (operands.size() == 1 ? 1 : 0);
  const std::tuple key(name.name, name.qualifier, argument, manner);
  if (const auto known = choices_.find(key); known != choices_.end()) return known->second;

  std::vector<Overload> best = overloads_.best(name, argument, role);
  Type taken = argument;
  if (operands.size() == 1) {
    // A variadic function takes one operand as a tuple of one, and a tuple as one operand.
    const auto is_variadic = [](const Overload& overload) { return overload.declaration->variadic; };
    std::erase_if(best, is_variadic);
    if (best.empty()) {
      best = overloads_.best(name, taken = Type::tuple(operands), role);
      std::erase_if(best, std::not_fn(is_variadic));
    }
  }
  Function* chosen = best.size() == 1 ? &instance(best[0], taken, at) : nullptr;
  if (best.size() <= 1 && role == Role::Function && derived_from(name.name))
    chosen = derivations_.resolve(name, argument, chosen, at);
  return choices_[key] = chosen;
}

Function& Resolver::instance(const Overload& overload, Type argument, Position at) {
  const Declaration& declaration = *overload.declaration;
  const std::pair key(&declaration, argument);
  if (const auto known = instances_.find(key); known != instances_.end()) return *known->second;

  const Type result = result_of(declaration, overload.bindings);
  if (result.is_generic())
    fail(at ? at : declaration.position, "the type of this call of `{}` does not follow from its operands",
         declaration.name.text());
  if (const Symbol variable = misplaced_variable(declaration.result, overload.bindings)) {
    const Type bound = overload.bindings.find(variable);
    fail(at ? at : declaration.position, "the result of `{}` needs a {} for {}, but this call gives it {}",
         declaration.name.text(), bound.is(TypeKind::Rank) ? "type" : "rank", variable.text(),
         to_string(bound));
  }
  const bool nested = elaborating_ != nullptr && declaration.is_polymorphic();
  demands_.push_back({at, elaborating_, nested ? demands_[elaborating_->id].depth + 1 : 0});
  Function& function = functions_.emplace_back(Function{.declaration = &declaration,
                                                        .name = declaration.name,
                                                        .argument = argument,
                                                        .result = result,
                                                        .bindings = overload.bindings,
                                                        .id = static_cast<std::uint32_t>(functions_.size()),
                                                        .traits = declared_traits(declaration, argument)});
  if (has_body(declaration)) pending_.push_back(&function);
  derivations_.are_requested = derivations_.are_requested || request_of(function);
  instances_[key] = &function;
  return function;
}

Function& Resolver::add(const Declaration& declaration, Term body) {
  Function& function = instance({&declaration}, declaration.argument, declaration.position);
  function.body = body;
  if (body) pending_.push_back(&function);
  return function;
}

// Stands for a call whose operands' types are not known yet, with as much of its result as is certain.
Function* Resolver::placeholder(const FunctionName& name, Slice<Type> operands, Role role) {
  const Declaration* possible = nullptr;
  Type certain;
  for (const Declaration* declaration : overloads_.candidates(name, Type::argument_of(operands), role)) {
    const Type argument = argument_for(*declaration, operands);
    if (!may_unify(declaration->argument, argument)) continue;
    possible = declaration;
    if (TypeBindings bindings; match(declaration->argument, argument, bindings)) {
      const Type result = result_of(*declaration, bindings);
      certain = !certain || certain == result ? result : Type::unknown();
    }
  }
  if (role == Role::Function && derived_from(name.name)) {
    if (!overloads_.exists(name.name, name.origin)) return nullptr;
  } else if (possible == nullptr) {
    return nullptr;
  }
  Function function{.name = name.name,
                    .argument = Type::argument_of(operands),
                    .result = certain ? certain : Type::unknown()};
  if (role != Role::Function) {
    function.declaration = possible;
    const bool gives_vector = possible->kind != Declaration::Kind::Consumer;
    if (gives_vector && !function.result.is(TypeKind::Tensor))
      function.result = Type::tensor(1, Type::unknown());
  }
  return &placeholders_.emplace_back(Placeholder{std::move(function), name});
}

void Resolver::explain_failure(const FunctionName& name, Slice<Type> operands, Position at, Role role) {
  const std::string_view spelled = name.name.text();
  const auto candidates = overloads_.candidates(name, role);
  const Type argument = Type::argument_of(operands);
  if (derived_from(name.name) && overloads_.exists(derived_from(name.name), name.origin) &&
      std::ranges::all_of(candidates, &Declaration::is_library)) {
    fail(at, "no `{}` takes {}{}", spelled, to_string(argument), derivations_.expectation(name, argument));
  }
  if (candidates.empty())
    fail(at, "unknown function `{}`{}", spelled, suggest_function(spelled, overloads_.names(name.origin)));

  if (name.qualifier && !name.is_prefixed() && argument != name.qualifier) {
    fail(at, "this call names the `{}` that takes {}, but passes {}", spelled, to_string(name.qualifier),
         to_string(argument));
  }
  std::vector<Note> notes;
  const auto describe = [&](const Declaration& declaration) {
    notes.push_back(
        {declaration.position, fmt::format("a candidate takes {}", describe_argument(declaration))});
  };
  if (const auto tied = overloads_.best(name, argument, role); tied.size() > 1) {
    for (const Overload& overload : tied) describe(*overload.declaration);
    throw Error(at, fmt::format("the call of `{}` on {} is ambiguous", spelled, to_string(argument)), notes);
  }
  std::string accepted;
  for (const Declaration* candidate : candidates) {
    if (!candidate->is_library() && notes.size() < most_notes) describe(*candidate);
    if (candidate->is_library()) accepted += (accepted.empty() ? "" : "; ") + describe_argument(*candidate);
  }
  if (!accepted.empty()) notes.push_back({{}, fmt::format("the library's `{}` takes {}", spelled, accepted)});
  const bool has_one_type = candidates.size() == 1 && !candidates[0]->is_polymorphic();
  const std::string detail = has_one_type ? difference(candidates[0]->argument, argument) : "";
  throw Error(at, fmt::format("no `{}` takes {}{}", spelled, to_string(argument), detail), notes);
}

// Adds the calls that led to `function`. A problem inside the library is laid at the user's call instead.
Problem Resolver::in_context(Problem problem, const Function& function) const {
  for (const Function* inner = &function; inner != nullptr && inner->declaration->is_polymorphic();) {
    const Demand& demand = demands_[inner->id];
    const bool enters_library = demand.from == nullptr || !demand.from->declaration->is_library();
    if (inner->declaration->is_library() && enters_library && demand.at) {
      problem = {demand.at,
                 fmt::format("no `{}` takes {}", inner->name.text(), to_string(inner->argument)),
                 {{problem.position, problem.message}}};
    } else if (!inner->declaration->is_library() && problem.notes.size() < most_notes) {
      problem.notes.push_back({demand.at, fmt::format("`{}` is instantiated here for {}", inner->name.text(),
                                                      to_string(inner->argument))});
    }
    inner = demand.from;
  }
  return problem;
}

std::vector<Problem> Resolver::complete() {
  std::vector<Problem> problems;
  std::vector<Function*> made;
  bool too_deep = false;
  // Last in, first out: an instantiation that never ends reaches the limit before it can spread.
  std::ranges::reverse(pending_);
  while (!pending_.empty()) {
    Function& function = *pending_.back();
    pending_.pop_back();
    made.push_back(&function);
    const Demand demand = demands_[function.id];
    if (demand.depth > program_.limits.instantiation_depth && !std::exchange(too_deep, true)) {
      problems.push_back(
          {demand.at,
           fmt::format(
               "`{}` is instantiated more than {} levels deep; --max-instantiation-depth raises the limit",
               function.name.text(), program_.limits.instantiation_depth)});
    }
    function.broken = (too_deep && demand.depth > 0) || problems.size() >= most_problems;
    if (function.broken || function.body) continue;
    elaborating_ = &function;
    for (Problem& problem : elaborate_definition(program_, function)) {
      function.broken = true;
      problems.push_back(in_context(std::move(problem), function));
    }
    elaborating_ = nullptr;
  }
  if (!made.empty()) infer_traits(program_.graph, made, problems);
  return problems;
}

}  // namespace rewrite
