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

// The type of the elements that leave a stage.
Type output_of(Term stage) {
  const Type type = stage.type();
  return type.is(TypeKind::Producer) || type.is(TypeKind::Transformer) ? type.operands().back()
                                                                       : Type::unknown();
}

void check_link(Term upstream, Term stage, const Form& form) {
  const Type type = stage.type();
  if (!type.is_stage() && type.is_generic()) return;
  if (!upstream) {
    if (!type.is(TypeKind::Producer))
      fail(form.position, "a stream starts with a producer, not {}", to_string(type));
  } else if (upstream.type().is(TypeKind::Consumer)) {
    fail(form.position, "no stage can follow a consumer");
  } else if (!type.is_stage() || type.is(TypeKind::Producer) || !may_unify(type[0], output_of(upstream))) {
    fail(form.position, "expected a stage that takes {}, not {}", to_string(output_of(upstream)),
         to_string(type));
  }
}

}  // namespace

Term Elaborator::stream(const Form& form) {
  const auto forms = form.items.subspan(1);
  Terms stages;
  const auto add = [&](Term stage, const Form& written) {
    check_link(stages.empty() ? Term() : stages.back(), stage, written);
    stages.push_back(stage);
  };
  for (std::size_t i = 0; i < forms.size(); ++i) {
    if (is_repeated(forms, i)) {
      for_each_repetition(forms[i], [&] {
        const Term stage = stream_stage(forms[i], stages.empty() ? Term() : stages.back());
        add(is_generic() ? graph_.repeat(stage) : stage, forms[i]);
      });
      ++i;
    } else {
      add(stream_stage(forms[i], stages.empty() ? Term() : stages.back()), forms[i]);
    }
  }
  if (stages.empty()) fail(form.position, "expected (stream PRODUCER TRANSFORMER ... CONSUMER)");
  return graph_.stream(stages, at(form));
}

Term Elaborator::stream_stage(const Form& form, Term upstream) {
  const Assign nested(nesting_, nesting_ + 1);
  if (setting_.mode == Mode::Rule && form.starts_with("as") && form.size() == 3) {
    const Term pattern = stream_stage(form[2], upstream);
    return graph_.meta(form[0].text, pattern.type(), {pattern, operand(form[1])}, at(form));
  }
  const bool is_call = form.is_list() && form.size() > 0 &&
                       (form[0].is_name() ? environment.callable(form[0].text) == nullptr
                                          : form[0].kind == Form::Kind::Brackets);
  if (!is_call || keyword(form[0]) != nullptr) return expression(form);
  const FunctionName name = read_function_name(form[0], setting_.origin, program_.type_reader());
  const Role role = upstream ? Role::Downstream : Role::Source;
  if (program_.resolver().overloads.candidates(name, role).empty()) return expression(form);
  return call_named(name, form, role, upstream ? graph_.dummy(Type::tensor(1, output_of(upstream))) : Term());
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
    return expect(parts[0], result_, form, "the result");
  }
  const std::size_t elements = form[0].is("yield") || form[0].is("last") ? 1 : 0;
  const std::size_t variables = form[0].is("yield") || form[0].is("skip") ? state.type().size() : 0;
  if (parts.size() != elements + variables) {
    fail(form.position, "`{}` takes {} here, not {}", form[0].text.text(),
         counted(elements + variables, "operand"), parts.size());
  }
  if (elements == 1) expect(parts[0], label.type()[0], form[1], "the element");
  for (std::size_t i = 0; i < variables; ++i)
    expect(parts[elements + i], state.type()[i], form[1 + elements + i], "this state variable");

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
    expect(value, output, body, "the result");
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
      expect_data(values.back(), item[1], "the state of a stage");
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
  return graph_.lambda(parameters, call({Symbol(maker), {}, Origin::Library}, parts, declaration),
                       at(declaration));
}

}  // namespace rewrite
