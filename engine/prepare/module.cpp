#include "prepare/module.hpp"

#include <algorithm>
#include <ranges>

namespace rewrite::backend {
namespace {

void add_parameter_types(Type type, Signatures signatures, int depth, SmallVector<Type>& result) {
  if (!is_spread(type, signatures, depth)) return result.push_back(type);
  for (const Type component : type.operands()) add_parameter_types(component, signatures, depth + 1, result);
}

Routine::Kind kind_of(const Function& function) {
  if (function.declaration != nullptr && function.declaration->cpp) return Routine::Kind::Inline;
  return function.body ? Routine::Kind::Defined : Routine::Kind::External;
}

bool calls_routine(Term term) { return term.is(Kind::Call) && primitive_of(term) == Primitive::None; }

}  // namespace

bool is_spread(Type type, Signatures signatures, int depth) {
  if (!type.is(TypeKind::Tuple) || signatures == Signatures::One) return false;
  return signatures == Signatures::Flat || (depth == 0 && type.size() != 1);
}

SmallVector<Type> parameter_types(Type argument, Signatures signatures) {
  SmallVector<Type> result;
  add_parameter_types(argument, signatures, 0, result);
  return result;
}

Primitive primitive_of(Term term) {
  if (!term.is(Kind::Call) || term.primitive() != Primitive::None) return term.primitive();
  return term.callee().declaration != nullptr ? term.callee().declaration->intrinsic : Primitive::None;
}

void fail_unresolved_function(Term term) {
  fail(term.position(), "which function this is depends on the run, so it cannot be written as C++");
}

Module::Module(Program& program, Slice<Function*> exported, Term entry, Signatures signatures)
    : program(program), graph(program.graph), signatures(signatures) {
  for (const Function* function : exported) {
    roots_.push_back(&reach(*function));
    roots_.back()->is_exported = true;
  }
  if (entry) {
    const Function& run = add_function(
        {.name = Symbol("run"), .argument = entry.type()[0], .result = entry.body().type(), .body = entry});
    entry_ = roots_.emplace_back(&reach(run));
    entry_->takes_position = false;
  } else {
    add_externals();
  }
  reorder();
}

Routine& Module::reach(const Function& function) {
  if (const auto known = by_function_.find(&function); known != by_function_.end()) return *known->second;
  Routine& routine = add_routine(function);
  if (routine.lambda) reach_callees(routine.lambda);
  return routine;
}

void Module::reach_callees(Term term) {
  for_each_part(term, [&](Term part) {
    if (calls_routine(part)) reach(part.callee());
  });
}

// A header declares the program's edefs even if nothing calls them, so that their stubs stay valid.
void Module::add_externals() {
  for (const Declaration& declaration : program.declared.functions) {
    if (declaration.origin != Origin::Program || declaration.kind != Declaration::Kind::External ||
        declaration.means != nullptr || declaration.cpp || declaration.is_polymorphic() ||
        declaration.result.is_generic() || declaration.result.holds_function()) {
      continue;
    }
    const Function* function = program.resolve(declaration.name, declaration.argument, Origin::Program);
    if (function != nullptr && function->declaration == &declaration) roots_.push_back(&reach(*function));
  }
}

Routine& Module::add_routine(const Function& function) {
  Routine routine{.source = &function, .callee = function, .kind = kind_of(function)};
  routine.callee.declaration = &declaration_of(Primitive::None);
  // The operands of a `:cpp` are numbered the same under every --args.
  routine.parameters = parameter_types(function.argument,
                                       routine.kind == Routine::Kind::Inline ? Signatures::Many : signatures);
  if (routine.kind == Routine::Kind::Defined) {
    routine.lambda = function.body;
    routine.takes_position =
        !function.body.position() && has_any(function.body.body().traits(), Traits::MayTrap);
  }
  return *(by_function_[&function] = &enter(std::move(routine)));
}

Routine& Module::add_variant(const Routine& routine) {
  Routine& variant = enter(routine);
  variant.is_exported = false;
  return variant;
}

Routine& Module::enter(Routine routine) {
  Routine& entered = routines_.emplace_back(std::move(routine));
  by_function_[&entered.callee] = &entered;
  return entered;
}

void Module::reorder() {
  order_.clear();
  Map<const Routine*, bool> is_placed;
  const auto place = [&](const auto& self, Routine& routine) -> void {
    if (const auto [met, is_new] = is_placed.try_emplace(&routine, false); !is_new) {
      routine.called_early |= !met->second;
      return;
    }
    routine.called_early = false;
    if (routine.lambda) {
      for_each_part(routine.lambda, [&](Term part) {
        if (calls_routine(part)) self(self, callee(part));
      });
    }
    is_placed[&routine] = true;
    order_.push_back(&routine);
  };
  for (Routine* root : roots_) place(place, *root);
  for (Routine* routine : std::views::reverse(order_)) {
    routine->is_repeated |= routine->called_early;
    if (routine->lambda) mark_repeated(routine->lambda.body(), routine->is_repeated);
  }
}

void Module::mark_repeated(Term term, bool is_repeated) {
  if (is_repeated && calls_routine(term)) callee(term).is_repeated = true;
  const bool repeats = term.is(Kind::Loop) || term.is(Kind::Lambda);
  for (const Term operand : term.operands())
    mark_repeated(operand, is_repeated || (repeats && operand == term.body()));
}

std::vector<Routine*> Module::defined() const {
  std::vector<Routine*> result = order_;
  std::erase_if(result, [](const Routine* routine) { return !routine->lambda; });
  return result;
}

// It is variadic, so that the Graph leaves a call's operands as they are given.
const Declaration& Module::declaration_of(Primitive primitive) {
  while (declarations_.size() <= static_cast<std::size_t>(primitive)) {
    const auto next = static_cast<Primitive>(declarations_.size());
    declarations_.push_back({.kind = Declaration::Kind::External, .primitive = next, .variadic = true});
  }
  return declarations_[static_cast<std::size_t>(primitive)];
}

Term Module::call(Primitive primitive, Type result, Slice<Term> operands, Position at, Proof proof) {
  const bool divides = primitive == Primitive::Div || primitive == Primitive::Mod;
  const Type first = operands.empty() ? result : operands[0].type();
  Traits traits = traits_of(primitive, divides ? Type::tuple({first}) : first);
  if (proof != Proof::None) traits = without(traits, Traits::MayTrap);
  Function*& callee = primitives_[{primitive, result, traits, proof}];
  if (callee == nullptr) {
    callee = &add_function({.declaration = &declaration_of(primitive),
                            .name = Symbol(name_of(primitive)),
                            .result = result,
                            .id = static_cast<std::uint32_t>(proof),
                            .traits = traits});
  }
  return graph.call(*callee, operands, at);
}

Term Module::size(Term array, std::size_t dimension) {
  return call(Primitive::Size, Type::integer(), {array, graph.integer(static_cast<std::int64_t>(dimension))});
}

Term Module::table(Term contents) {
  Function& function = add_function({.declaration = &declaration_of(Primitive::Table),
                                     .name = Symbol(name_of(Primitive::Table)),
                                     .result = contents.type(),
                                     .body = graph.lambda({}, contents)});
  return graph.call(function, {}, contents.position());
}

Term Module::after(Term work, Term rest) {
  return work.is_total() ? rest : graph.let(graph.variable_for(work, Symbol()), work, rest);
}

}  // namespace rewrite::backend
