// Calls, and the names of functions as values.
#include <algorithm>

#include "front/elaborator.hpp"
#include "front/mentions.hpp"
#include "front/meta_operator.hpp"
#include "front/mismatch.hpp"
#include "front/program.hpp"
#include "front/resolver.hpp"

namespace rewrite {

// Whether the call is written as `(a + b)`.
bool Elaborator::is_infix(const Form& form) const {
  if (form.size() < 3 || !form[1].is_name() || operator_word(form[1].text.text()).empty()) return false;
  const auto is_function = [&](const Form& name) {
    return name.is_name() && (environment.callable(name.text) != nullptr ||
                              program_.declared.overloads.exists(name.text, setting_.origin));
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
  return builder_.call(name, {graph_.integer(static_cast<std::int64_t>(value - felt_modulus), at(literal))},
                       form.position);
}

Term Elaborator::application(const Form& form) {
  const Form& head = form[0];
  if (is_infix(form)) {
    fail(form[1].position, "unknown variable `{}`; a function comes first, as in ({} a b)",
         form[1].text.text(), operator_word(form[1].text.text()));
  }
  if (head.is_list()) return apply(operand(head), form);
  if (head.is_name()) {
    // A copy, since elaborating the operands may move the environment's bindings.
    if (const Binding* local = environment.callable(head.text)) return call_local(Binding(*local), form);
    const Binding* variable = environment.value(head.text);
    if (variable != nullptr && !program_.declared.overloads.exists(head.text, setting_.origin) &&
        !may_read_fact(head)) {
      return apply(select(*variable, head), form);
    }
  }
  return call_named(function_named(head, form.position), form);
}

Term Elaborator::call_local(const Binding& binding, const Form& form) {
  if (binding.kind == Binding::Kind::Exit) return exit(binding, form);
  if (binding.kind == Binding::Kind::Function) {
    environment.note_use(form[0], binding);
    return call_named(binding.function, form);
  }
  const Term callee = select(binding, form[0]);
  if (callee.type().is(TypeKind::Label)) {
    check_tail(binding, form);
    return jump(callee, operands(form.items.subspan(1)), form);
  }
  return apply(callee, form);
}

// With `upstream`, it is a stage, and a producer if that is null.
Term Elaborator::call_named(const FunctionName& name, const Form& form, std::optional<Term> upstream) {
  const Overloads& overloads = program_.declared.overloads;
  Slice<Form> forms = form.items.subspan(1);
  if (forms.size() == 1 && forms[0].starts_with("tuple") && forms[0].size() != 2 &&
      !upstream.value_or(Term())) {
    const bool has_dots =
        std::ranges::any_of(forms[0].items, [](const Form& item) { return item.is("..."); });
    if (!has_dots && !overloads.has_variadic(name)) forms = forms[0].items.subspan(1);
  }
  if (form.size() == 2 && form[1].is_unsigned) return large_felt(name, form);
  const bool may_be_fact = names_fact(form[0]) && !upstream;
  if (!overloads.exists(name.name, name.origin) && !may_be_fact) {
    operands(forms);  // for their own mistakes
    program_.declared.require_readable(name.name);
    std::vector<std::string_view> known = overloads.names(name.origin);
    std::ranges::copy(environment.names(), std::back_inserter(known));
    fail(form[0].position, "unknown function `{}`{}", name.name.text(),
         suggest_function(name.name.text(), known));
  }
  Builder::Names names;
  const Terms parts = arguments(forms, names);
  if (const Term read = may_be_fact && names.empty() ? fact(form, parts) : Term()) return read;
  if (const Term joined = names.empty() && !upstream ? connective(form, parts) : Term()) return joined;
  try {
    const Term result = upstream ? builder_.stage(name, parts, *upstream, form.position, names)
                                 : builder_.call(name, parts, form.position, names);
    for (const Builder::Name& each : graph_.makes_template ? names : Builder::Names())
      function_names.push_back(result[each.index]);
    return result;
  } catch (const Error&) {
    program_.declared.require_readable(name.name);
    if (names.empty() && !upstream) blame_operand(overloads, name, types_of(parts), forms);
    throw;
  }
}

// An `and` or an `or` in a guard that has other than two operands, or null.
Term Elaborator::connective(const Form& form, Slice<Term> operands) {
  if (!in_guard_ || (!form[0].is("and") && !form[0].is("or"))) return {};
  const auto is_condition = [](Term each) {
    return (each.is(Kind::Repeat) ? each[0] : each).type() == Type::boolean();
  };
  const bool is_binary =
      operands.size() == 2 && std::ranges::none_of(operands, &Type::is_repeat, &Term::type);
  if (is_binary || !std::ranges::all_of(operands, is_condition)) return {};
  return graph_.meta(connective_name(form[0].is("and") ? MetaOperator::All : MetaOperator::Any),
                     Type::boolean(), operands, at(form));
}

Term Elaborator::apply(Term function, const Form& form) {
  Builder::Names names;
  const Terms parts = arguments(form.items.subspan(1), names);
  return builder_.apply(function, parts, form.position, names);
}

FunctionName Elaborator::function_named(const Form& name, Position call) {
  const FunctionName read = read_function_name(name, setting_.origin, program_.declared.type_reader);
  if (Mentions* mentions = program_.mentions()) mentions->function_uses.push_back({name, read, call});
  return read;
}

std::optional<FunctionName> Elaborator::function_operand(const Form& form) {
  if (form.kind == Form::Kind::Brackets && !is_tensor_literal(form))
    return function_named(form, form.position);
  if (!form.is_name()) return std::nullopt;
  if (const Binding* local = environment.value(form.text)) {
    if (local->kind != Binding::Kind::Function) return std::nullopt;
    environment.note_use(form, *local);
    return local->function;
  }
  if (environment.callable(form.text) != nullptr) return std::nullopt;
  if (!program_.declared.overloads.exists(form.text, setting_.origin)) return std::nullopt;
  return function_named(form, form.position);
}

// The operands of a call, with a gap for each function that is given by name.
Terms Elaborator::arguments(Slice<Form> forms, Builder::Names& names) {
  Terms parts;
  for (std::size_t i = 0; i < forms.size(); ++i) {
    if (is_repeated(forms, i)) {
      std::ranges::copy(operands(forms.subspan(i++, 2)), std::back_inserter(parts));
    } else if (const auto function = function_operand(forms[i])) {
      names.push_back({parts.size(), *function, forms[i].position});
      parts.emplace_back();
    } else {
      parts.push_back(operand(forms[i]));
    }
  }
  return parts;
}

}  // namespace rewrite
