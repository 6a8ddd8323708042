// Calls, and the names of functions as values.
#include <algorithm>

#include "front/elaborator.hpp"
#include "front/mismatch.hpp"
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

// Whether the call is written as `(a + b)`.
bool Elaborator::is_infix(const Form& form) const {
  if (form.size() < 3 || !form[1].is_name() || operator_word(form[1].text.text()).empty()) return false;
  const auto is_function = [&](const Form& name) {
    return name.is_name() && (environment.callable(name.text) != nullptr ||
                              program_.resolver().overloads.exists(name.text, setting_.origin));
  };
  return !is_function(form[0]) && !is_function(form[1]) && environment.value(form[1].text) == nullptr;
}

// `(felt N)`, where N is too large for an Integer, takes the negative Integer that gives the same Felt.
Term Elaborator::large_felt(const FunctionName& name, const Form& form) {
  const Form& literal = form[1];
  const Function* callee = program_.resolver().try_resolve(name, {Type::integer()}, form.position);
  if (callee == nullptr || callee->primitive() != Primitive::ToFelt) return operand(literal);
  const auto value = static_cast<std::uint64_t>(literal.bits);
  if (value >= felt_modulus) {
    fail(literal.position, "the literal {} is out of range for a Felt, which goes up to {}", value,
         felt_modulus - 1);
  }
  return call(name, {graph_.integer(static_cast<std::int64_t>(value - felt_modulus), at(literal))}, form);
}

Term Elaborator::application(const Form& form) {
  const Form& head = form[0];
  if (is_infix(form)) {
    fail(form[1].position, "unknown variable `{}`; a function comes first, as in ({} a b)",
         form[1].text.text(), operator_word(form[1].text.text()));
  }
  if (head.is_list())
    return apply(operand(head), form, setting_.mode == Mode::Firing && head.starts_with("$unfold"));
  if (head.is_name()) {
    // A copy, since elaborating the operands may move the environment's bindings.
    if (const Binding* local = environment.callable(head.text)) return call_local(Binding(*local), form);
    const Binding* variable = environment.value(head.text);
    if (variable != nullptr && !program_.resolver().overloads.exists(head.text, setting_.origin)) {
      return apply(use(*variable, head), form, false);
    }
  }
  return call_named(read_function_name(head, setting_.origin, program_.type_reader()), form);
}

Term Elaborator::call_local(const Binding& binding, const Form& form) {
  if (binding.kind == Binding::Kind::Exit) return exit(binding, form);
  if (binding.kind == Binding::Kind::Function) {
    if (binding.matched == nullptr) return call_named(binding.function, form);
    const Terms parts = operands(form.items.subspan(1));
    if (Type::argument_of(types_of(parts)) == binding.matched->argument)
      return graph_.call(*binding.matched, parts, at(form));
    return call(binding.function, parts, form);
  }
  const Term callee = select(binding, form[0]);
  if (callee.type().is(TypeKind::Label)) {
    check_tail(binding, form);
    return jump(callee, operands(form.items.subspan(1)), form);
  }
  return apply(applied(form[0]), form, binding.kind == Binding::Kind::Capture);
}

Term Elaborator::applied(const Form& form) {
  const Binding* binding = form.is_name() ? environment.callable(form.text) : nullptr;
  if (binding == nullptr || binding->terms.empty()) return operand(form);
  const Term function = select(*binding, form);
  if (binding->kind != Binding::Kind::Capture || !function.is(Kind::Lambda)) return use(*binding, form);
  const bool again = std::ranges::find(placed_, function) != placed_.end();
  placed_.push_back(function);
  return again && function.body().contains_binder() ? copy(graph_, function) : function;
}

Term Elaborator::call_named(const FunctionName& name, const Form& form, Role role, Term input) {
  const Overloads& overloads = program_.resolver().overloads;
  Slice<Form> forms = form.items.subspan(1);
  if (forms.size() == 1 && forms[0].starts_with("tuple") && forms[0].size() != 2 && !input) {
    const bool has_dots =
        std::ranges::any_of(forms[0].items, [](const Form& item) { return item.is("..."); });
    if (!has_dots && !overloads.has_variadic(name)) forms = forms[0].items.subspan(1);
  }
  if (form.size() == 2 && form[1].is_unsigned) return large_felt(name, form);
  if (!overloads.exists(name.name, name.origin)) {
    operands(forms);  // for their own mistakes
    program_.resolver().require_readable(name.name);
    std::vector<std::string_view> known = overloads.names(name.origin);
    std::ranges::copy(environment.names(), std::back_inserter(known));
    fail(form[0].position, "unknown function `{}`{}", name.name.text(),
         suggest_function(name.name.text(), known));
  }
  const Terms parts = arguments(forms, input, [&](Type argument) {
    std::vector<Type> signatures;
    for (const Declaration* candidate : overloads.candidates(name, argument, role))
      signatures.push_back(candidate->argument);
    return signatures;
  });
  try {
    return call(name, parts, form, role);
  } catch (const Error&) {
    program_.resolver().require_readable(name.name);
    blame_operand(overloads, name, types_of(parts), forms);
    throw;
  }
}

// The last operand of a stage other than a source stands for its input, and is dropped.
Term Elaborator::call(const FunctionName& name, Slice<Term> operands, const Form& form, Role role) {
  Resolver& resolver = program_.resolver();
  Function& callee = resolver.resolve(name, types_of(operands), form.position, role);
  if (setting_.mode == Mode::Firing) {
    called.push_back(&callee);
    resolver.complete();
    if (callee.broken)
      fail(form.position, "`{}` has an error at {}", name.name.text(), to_string(callee.argument));
  }
  if (!keeps_functions_static(callee)) {
    fail(form.position, "a function that passes through `{}` cannot be resolved at compile time",
         name.name.text());
  }
  if (role == Role::Function) return graph_.call(callee, operands, at(form));
  return graph_.stage(callee, operands.first(operands.size() - (role == Role::Downstream ? 1 : 0)), at(form));
}

Term Elaborator::apply(Term function, const Form& form, bool on_the_spot) {
  const Type type = function.type();
  const bool is_open = type.is(TypeKind::Unknown) || type.is(TypeKind::Variable);
  if (!type.is(TypeKind::Lam) && !is_open)
    fail(form.position, "this calls {}, which is not a function", to_string(type));
  const Terms parts = arguments(form.items.subspan(1), {},
                                [&](Type /*argument*/) { return std::vector{is_open ? type : type[0]}; });
  const Type given = Type::argument_of(types_of(parts));
  if (!is_open && given != type[0] &&
      !(given.is_generic() || is_generic() ? may_unify(given, type[0]) : false)) {
    fail(form.position, "this function takes {}, not {}{}", to_string(type[0]), to_string(given),
         difference(type[0], given));
  }
  if (on_the_spot && function.is(Kind::Lambda))
    return bind_argument(graph_, function.body(), function.binders(), parts);
  return graph_.apply(function, parts, at(form));
}

std::optional<FunctionName> Elaborator::function_operand(const Form& form) {
  if (form.kind == Form::Kind::Brackets)
    return read_function_name(form, setting_.origin, program_.type_reader());
  if (!form.is_name()) return std::nullopt;
  if (const Binding* local = environment.value(form.text)) {
    return local->kind == Binding::Kind::Function ? std::optional(local->function) : std::nullopt;
  }
  if (environment.callable(form.text) != nullptr) return std::nullopt;
  if (!program_.resolver().overloads.exists(form.text, setting_.origin)) return std::nullopt;
  return FunctionName{form.text, {}, setting_.origin};
}

// The operands of a call. A function's name among them takes its type from the others.
Terms Elaborator::arguments(Slice<Form> forms, Term input,
                            const std::function<std::vector<Type>(Type)>& signatures) {
  Terms parts;
  SmallVector<std::pair<std::size_t, const Form*>> open;
  for (std::size_t i = 0; i < forms.size(); ++i) {
    if (is_repeated(forms, i)) {
      std::ranges::copy(operands(forms.subspan(i++, 2)), std::back_inserter(parts));
    } else if (function_operand(forms[i])) {
      open.emplace_back(parts.size(), &forms[i]);
      parts.emplace_back();
    } else {
      parts.push_back(operand(forms[i]));
    }
  }
  if (input) parts.push_back(input);
  if (open.empty()) return parts;
  SmallVector<Type> known;
  for (const Term part : parts) known.push_back(part ? part.type() : Type::unknown());
  for (const Type signature : signatures(Type::argument_of(known))) {
    if (Terms completed = parts; infer_functions(signature, completed, open)) return completed;
  }
  const bool others_known =
      std::ranges::none_of(parts, [](Term part) { return part && part.type().is_generic(); });
  for (const auto& [index, form] : open) {
    parts[index] =
        others_known ? operand(*form) : function_value(*function_operand(*form), Type::unknown(), *form);
  }
  return parts;
}

// Fills in the open operands, each as soon as the signature says what it is applied to.
bool Elaborator::infer_functions(Type signature, Terms& operands,
                                 Slice<std::pair<std::size_t, const Form*>> open) {
  const bool is_spread = operands.size() != 1;
  if (is_spread && (!signature.is(TypeKind::Tuple) || signature.size() != operands.size())) return false;
  const auto wanted = [&](std::size_t i) { return is_spread ? signature[i] : signature; };
  TypeBindings bindings;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (operands[i] && !match(wanted(i), operands[i].type(), bindings)) return false;
  }
  for (std::size_t round = 0; round < open.size(); ++round) {
    for (const auto& [i, form] : open) {
      if (operands[i]) continue;
      if (!wanted(i).is(TypeKind::Lam)) return false;
      const FunctionName name = *function_operand(*form);
      const auto is_bound = [&](Symbol variable) { return static_cast<bool>(bindings.find(variable)); };
      const bool is_known = std::ranges::all_of(variables_of(wanted(i)[0]), is_bound);
      if (!is_known) continue;
      const Type argument = substitute(wanted(i)[0], bindings);
      if (program_.resolver().try_resolve(name, {argument}, form->position) == nullptr &&
          !argument.is(TypeKind::Tuple))
        return false;
      operands[i] = function_value(name, argument, *form);
      if (!match(wanted(i), operands[i].type(), bindings) && !is_generic()) return false;
    }
  }
  return std::ranges::all_of(operands, [](Term each) { return static_cast<bool>(each); });
}

// `f` as a value is `(lam (x) (f x))`.
Term Elaborator::function_value(const FunctionName& name, Type argument, const Form& form) {
  const bool is_spread = argument.is(TypeKind::Tuple) && argument.size() != 1 && !argument.is_generic();
  Terms parameters;
  for (const Type type : is_spread ? argument.operands() : std::span(&std::as_const(argument), 1)) {
    parameters.push_back(new_variable(Symbol("x"), type, {}, at(form), 0, 0));
  }
  return graph_.lambda(parameters, call(name, parameters, form), at(form));
}

Type Elaborator::sole_argument(const FunctionName& name, const Form& form) const {
  if (name.qualifier && !name.is_prefixed()) return name.qualifier;
  const Binding* local = form.is_name() ? environment.value(form.text) : nullptr;
  if (local != nullptr && local->matched != nullptr) return local->matched->argument;
  auto candidates = program_.resolver().overloads.candidates(name);
  if (!std::ranges::all_of(candidates, &Declaration::is_library))
    std::erase_if(candidates, std::mem_fn(&Declaration::is_library));
  if (candidates.empty()) fail(form.position, "unknown function `{}`", name.name.text());
  if (candidates.size() == 1 && !candidates[0]->is_polymorphic()) return candidates[0]->argument;
  fail(form.position, "which `{0}` is meant does not follow from the other operands; write [{0} TYPE]",
       name.name.text());
}

}  // namespace rewrite
