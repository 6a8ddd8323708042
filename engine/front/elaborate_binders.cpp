// `let`, `lam` and parameter lists.
#include <algorithm>
#include <ranges>

#include "front/elaborator.hpp"
#include "front/program.hpp"
#include "front/resolver.hpp"
#include "support/assign.hpp"

namespace rewrite {
namespace {

bool is_variable_name(const Form& form) { return form.is_name() && !form.is("true") && !form.is("false"); }
bool is_list_of_names(const Form& form) {
  return form.is_list() && std::ranges::all_of(form.items, is_variable_name);
}
bool is_dots(const Form& form) { return form.is("..."); }

}  // namespace

Term Elaborator::new_variable(const Form& name, Type type, Term value) {
  if (value || is_generic()) return graph_.variable_for(value, name.text, type, at(name));
  return graph_.variable(name.text, type, at(name));
}

Term Elaborator::bind_variable(const Form& name, Type type, Term value) {
  if (!is_variable_name(name) || is_dots(name)) fail(name.position, "expected the name of a variable");
  const Term variable = new_variable(name, type, value);
  environment.bind(name.text, {.terms = {variable}, .nesting = nesting_}, name.position);
  return variable;
}

// Gives the binders that stand for the sequence.
Terms Elaborator::bind_sequence(const Form& name, Terms variables) {
  environment.bind(name.text, {.terms = variables, .is_sequence = true}, name.position);
  if (is_generic()) variables[0] = graph_.repeat(variables[0]);
  return variables;
}

// Lets that are each the body of the one before are read together, since there may be a great many.
Term Elaborator::let(const Form& form) {
  const Environment::Scope scope(environment);
  std::vector<Step> steps;
  const Form* rest = &form;
  do {
    let_bindings(*rest, steps);
    rest = &(*rest)[2];
  } while (rest->starts_with("let"));
  Term body = expression(*rest);
  for (const Step& each : std::views::reverse(steps)) {
    body = each.unpacks ? graph_.unpack(each.variables, each.value, body, each.at)
                        : graph_.let(each.variables[0], each.value, body, each.at);
  }
  return body;
}

void Elaborator::let_bindings(const Form& let, std::vector<Step>& steps) {
  if (let.size() != 3 || !let[1].is_list()) fail(let.position, "expected (let (NAME VALUE) BODY)");
  const Form& bindings = let[1];
  if (std::ssize(bindings.items) > program_.limits.nesting) {
    fail(let.position, "this `let` has more than {} bindings; --max-nesting raises the limit",
         program_.limits.nesting);
  }
  if (bindings.size() == 2 && (!bindings[0].is_list() || is_unpacking(bindings)))
    return let_binding(bindings, false, steps);
  for (std::size_t i = 0; i < bindings.size(); ++i) {
    if (!is_dots(bindings[i])) let_binding(bindings[i], is_repeated(bindings.items, i), steps);
  }
}

// Tells `((a b) (f x))` from `((a b) (c d))`.
bool Elaborator::is_unpacking(const Form& bindings) const {
  const Form& first = bindings[0];
  const Form& second = bindings[1];
  if (!is_list_of_names(first) || is_dots(second)) return false;
  if (first.size() != 2 || is_dots(first[1]) || !second.is_list() || second.size() != 2) return true;
  const Form& head = second[0];
  if (!head.is_name()) return !is_list_of_names(head) || (head.size() > 0 && keyword(head[0]) != nullptr);
  return keyword(head) != nullptr || environment.callable(head.text) != nullptr || may_read_fact(head) ||
         program_.declared.overloads.is_established(head.text, setting_.origin);
}

void Elaborator::let_binding(const Form& binding, bool repeated, std::vector<Step>& steps) {
  if (!binding.is_list() || binding.size() != 2)
    fail(binding.position, "expected (NAME VALUE) or ((NAME ...) TUPLE)");
  const Form& target = binding[0];
  if (repeated) {
    if (!is_variable_name(target)) fail(target.position, "expected the name of a variable");
    Terms values;
    for_each_repetition(binding[1], [&] { values.push_back(operand(binding[1])); });
    Terms variables;
    for (const Term value : values) {
      variables.push_back(new_variable(target, value.type(), value));
      steps.push_back({{variables.back()}, is_generic() ? graph_.repeat(value) : value, false, at(binding)});
    }
    bind_sequence(target, variables);
    return;
  }
  if (const auto function = is_variable_name(target) ? function_operand(binding[1]) : std::nullopt) {
    environment.bind(target.text, {.kind = Binding::Kind::Function, .function = *function}, target.position);
    return;
  }
  const Term value = operand(binding[1]);
  if (target.is_list()) {
    steps.push_back({unpacked(target, value, binding[1]), value, true, at(binding)});
  } else {
    steps.push_back({{bind_variable(target, value.type(), value)}, value, false, at(binding)});
  }
}

Terms Elaborator::unpacked(const Form& names, Term tuple, const Form& value) {
  const Type type = tuple.type();
  const auto dots = static_cast<std::size_t>(std::ranges::count_if(names.items, is_dots));
  const std::size_t fixed = names.size() - std::min(2 * dots, names.size());
  const bool is_open = !builder_.check_unpacking({tuple, &value}, fixed, dots);

  Terms variables;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Form& each = names[i];
    if (!is_repeated(names.items, i)) {
      variables.push_back(bind_variable(each, is_open ? Type::unknown() : type[variables.size()], tuple));
      continue;
    }
    const std::size_t count = is_generic() || is_open ? 1 : type.size() - fixed;
    Terms sequence;
    for (std::size_t k = 0; k < count; ++k) {
      const Type part = is_generic() || is_open ? Type::unknown() : type[variables.size() + k];
      sequence.push_back(new_variable(each, part, tuple));
    }
    std::ranges::copy(bind_sequence(each, sequence), std::back_inserter(variables));
    ++i;
  }
  return variables;
}

Terms Elaborator::bind_parameters(const Form& form, Type argument) {
  const std::vector<Parameter> parameters = program_.declared.type_reader.parameters(form, setting_.origin);
  Terms variables;
  for (const Parameter& parameter : parameters) {
    const Form name{.kind = Form::Kind::Name, .position = parameter.position, .text = parameter.name};
    if (!parameter.is_sequence) {
      const Type type = instantiate(parameter.type);
      if (type.is_generic() && !is_generic())
        fail(name.position, "nothing says what {} is here", to_string(type));
      variables.push_back(bind_variable(name, type));
      continue;
    }
    SmallVector<Type> types{parameter.type};
    if (!is_generic()) {
      const bool from_argument = argument && argument.is(TypeKind::Tuple);
      const Type all = from_argument
                           ? argument
                           : instantiate(Type::tuple({Type::make(TypeKind::Repeat, {parameter.type})}));
      if (all.is_generic())
        fail(name.position, "nothing says how many `{}` there are", parameter.name.text());
      const auto rest = all.operands().subspan(from_argument ? std::min(variables.size(), all.size()) : 0);
      const std::size_t count =
          from_argument ? all.size() + 1 - std::min(parameters.size(), all.size() + 1) : all.size();
      types.assign(rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(count));
    }
    Terms sequence;
    for (const Type type : types) sequence.push_back(new_variable(name, type, {}));
    std::ranges::copy(bind_sequence(name, sequence), std::back_inserter(variables));
  }
  return variables;
}

Term Elaborator::function(const Form& parameters, const Form& body, Type argument, Type result) {
  const Environment::Scope scope(environment);
  const Assign nested(nesting_, nesting_ + 1);
  const Assign declared(result_, result);
  const Terms variables = bind_parameters(parameters, argument);
  const Term value = expression(body);
  if (result) builder_.expect({value, &body}, result, "the result");
  return builder_.lambda(variables, {value, &body}, parameters.position);
}

Term Elaborator::lambda(const Form& form) {
  expect_size(form, 3, "(lam PARAMETERS BODY)");
  return function(form[1], form[2], {}, {});
}

// A whole definition, as a side of a rule or of a test, stands for its Lambda.
Term Elaborator::definition(const Form& form) {
  if (nesting_ > 0)
    fail(form.position, "a `def` cannot stand inside an expression; is a `)` missing before it?");
  expect_size(form, 5, "(def NAME RESULT PARAMETERS BODY)");
  return function(form[3], form[4], {}, in_rule() ? Type() : type(form[2]));
}

}  // namespace rewrite
