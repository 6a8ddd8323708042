// `stream`, and the declarations of its stages. See Note [Stages].
#include <algorithm>
#include <ranges>

#include "front/elaborator.hpp"
#include "front/program.hpp"
#include "front/resolver.hpp"
#include "support/assign.hpp"
#include "support/text.hpp"

namespace rewrite {
namespace {

Type label_type(Slice<Type> operands) { return Type::make(TypeKind::Label, operands); }

}  // namespace

Term Elaborator::stream(const Form& form) {
  const auto forms = form.items.subspan(1);
  std::vector<Builder::Part> stages;
  for (std::size_t i = 0; i < forms.size(); ++i) {
    const Form& written = forms[i];
    const auto next = [&] { return stream_stage(written, stages.empty() ? Term() : stages.back().term); };
    if (is_repeated(forms, i)) {
      for_each_repetition(
          written, [&] { stages.emplace_back(is_generic() ? graph_.repeat(next()) : next(), &written); });
      ++i;
    } else {
      stages.emplace_back(next(), &written);
    }
  }
  return builder_.stream(stages, form.position);
}

Term Elaborator::stream_stage(const Form& form, Term upstream) {
  const Assign nested(nesting_, nesting_ + 1);
  if (in_rule() && form.starts_with("as") && form.size() == 3) {
    const Term pattern = stream_stage(form[2], upstream);
    return graph_.meta(form[0].text, pattern.type(), {pattern, operand(form[1])}, at(form));
  }
  const bool combines = form.starts_with("$and") || form.starts_with("$or") || form.starts_with("$not");
  if (combines && form.size() > 1 && keyword(form[0]) != nullptr) {
    Terms patterns;
    for (const Form& each : form.items.subspan(1)) patterns.push_back(stream_stage(each, upstream));
    return graph_.meta(form[0].text, Type::unknown(), patterns, at(form));
  }
  const bool is_call = form.is_list() && form.size() > 0 &&
                       (form[0].is_name() ? environment.callable(form[0].text) == nullptr
                                          : form[0].kind == Form::Kind::Brackets);
  if (!is_call || keyword(form[0]) != nullptr) return expression(form);
  const FunctionName name = function_named(form[0], form.position);
  const Role role = upstream ? Role::Downstream : Role::Source;
  if (program_.declared.overloads.candidates(name, role).empty()) return expression(form);
  return call_named(name, form, upstream);
}

// The binding's terms are the label to jump to, if any, and the state as the step received it.
Term Elaborator::exit(const Binding& binding, const Form& form) {
  if (binding.nesting != nesting_)
    fail(form.position, "`{}` must stand in tail position", form[0].text.text());
  const Term label = binding.terms[0];
  const Term state = binding.terms[1];
  Terms parts = operands(form.items.subspan(1));
  if (!label) {
    expect_size(form, 2, "(done RESULT)");
    return builder_.expect({parts[0], &form}, result_, "the result");
  }
  const std::size_t elements = form[0].is("yield") || form[0].is("last") ? 1 : 0;
  const std::size_t variables = form[0].is("yield") || form[0].is("skip") ? state.type().size() : 0;
  if (parts.size() != elements + variables) {
    fail(form.position, "`{}` takes {} here, not {}", form[0].text.text(),
         counted(elements + variables, "operand"), parts.size());
  }
  if (elements == 1) builder_.expect({parts[0], &form[1]}, label.type()[0], "the element");
  for (std::size_t i = 0; i < variables; ++i)
    builder_.expect({parts[elements + i], &form[1 + elements + i]}, state.type()[i], "this state variable");

  const Term next = form[0].is("last") ? state : graph_.tuple(Slice<Term>(parts).subspan(elements), at(form));
  parts.resize(elements);
  if (label.type().size() > elements) {
    if (elements == 1) parts.push_back(graph_.boolean(form[0].is("last")));
    parts.push_back(next);
  }
  return graph_.jump(label, parts, at(form));
}

// `outcome` is the stage's type.
Term Elaborator::step(const Form& body, const Form* element, Term initial, const Form* state, Type outcome,
                      bool is_final) {
  const Environment::Scope scope(environment);
  const Assign nested(nesting_, nesting_ + 1);
  const bool consumes = outcome.is(TypeKind::Consumer);
  const Type output = outcome.operands().back();
  const Assign declared(result_, consumes ? output : Type());
  const Term current = graph_.variable(Symbol("state"), initial.type());

  Terms parameters;
  const auto label = [&](std::string_view name, Slice<Type> operands) {
    return parameters.emplace_back(graph_.variable(Symbol(name), label_type(operands)));
  };
  const auto offer = [&](std::string_view name, Term target) {
    environment.bind(Symbol(name),
                     {.kind = Binding::Kind::Exit, .terms = {target, current}, .nesting = nesting_});
  };
  if (!consumes) {
    const Term yield =
        is_final ? label("last", {output}) : label("yield", {output, Type::boolean(), initial.type()});
    offer("last", yield);
    if (!is_final) offer("yield", yield);
  }
  if (!is_final) offer("skip", label("skip", {initial.type()}));
  offer("done", consumes ? Term() : label("done", {}));
  if (element != nullptr) parameters.push_back(bind_parameters(*element)[0]);
  parameters.push_back(current);

  Terms variables;
  for (const Form& item : state != nullptr ? state->items.subspan(1) : std::span<const Form>()) {
    variables.push_back(bind_variable(item[0], initial.type()[variables.size()]));
  }
  const Term value = expression(body);
  if (consumes) {
    builder_.expect({value, &body}, output, "the result");
  } else if (!value.type().is(TypeKind::Never) && !value.type().is(TypeKind::Unknown)) {
    fail(body.position, "every path of this step must end in {}",
         is_final ? "`last` or `done`" : "`yield`, `skip`, `last` or `done`");
  }
  return graph_.lambda(
      parameters, variables.empty() ? value : graph_.unpack(variables, current, value, at(body)), at(body));
}

Term Elaborator::stage(const Form& declaration, const Function& plain) {
  const Type type = stage_type(plain);
  const bool produces = type.is(TypeKind::Producer);
  const Form* element = produces ? nullptr : &declaration[4];
  Slice<Form> rest = declaration.items.subspan(produces ? 4 : 5);
  if (plain.declaration->each_index) rest = rest.first(rest.size() - 1);
  const Form* state = rest.size() > 1 && rest[0].starts_with("state") ? rest.data() : nullptr;
  if (state != nullptr) rest = rest.subspan(1);
  if (rest.size() > (produces ? 1 : 2)) fail(rest.back().position, "the stage should have ended before this");
  if (type.is(TypeKind::Consumer) && rest.size() != 2) {
    fail(declaration.position, "a consumer needs a step, and then the result if its input runs out");
  }

  const Environment::Scope scope(environment);
  const Terms parameters = bind_parameters(declaration[3]);
  Term initial;
  {
    const Environment::Scope in_sequence(environment);
    Terms variables;
    Terms values;
    for (const Form& item : state != nullptr ? state->items.subspan(1) : std::span<const Form>()) {
      if (!item.is_list() || item.size() != 2) fail(item.position, "expected (NAME INITIAL)");
      values.push_back(operand(item[1]));
      Builder::expect_data({values.back(), &item[1]}, "the state of a stage");
      variables.push_back(bind_variable(item[0], values.back().type(), values.back()));
    }
    initial = graph_.tuple(variables);
    for (std::size_t i = values.size(); i-- > 0;) initial = graph_.let(variables[i], values[i], initial);
  }

  Terms parts{initial, step(rest[0], element, initial, state, type, false)};
  if (!produces) {
    const Form word{.kind = Form::Kind::Name, .position = declaration.position, .text = Symbol("done")};
    const Form done{.position = declaration.position, .items = {&word, 1}};
    parts.push_back(step(rest.size() == 2 ? rest[1] : done, nullptr, initial, state, type, true));
  }
  const std::string_view maker = produces                      ? "$producer"
                                 : type.is(TypeKind::Consumer) ? "$consumer"
                                                               : "$transformer";
  return graph_.lambda(parameters,
                       builder_.call({Symbol(maker), {}, Origin::Library}, parts, declaration.position),
                       at(declaration));
}

}  // namespace rewrite
