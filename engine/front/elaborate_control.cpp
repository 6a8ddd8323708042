// Conditions, loops and jumps.
#include <algorithm>
#include <ranges>

#include "front/elaborator.hpp"
#include "front/program.hpp"
#include "support/text.hpp"

namespace rewrite {

Term Elaborator::branch(const Form& form) {
  expect_size(form, 4, "(if CONDITION THEN ELSE)");
  const Term condition = operand(form[1]);
  const Term then = expression(form[2]);
  return conditional(condition, then, expression(form[3]), form, form[1]);
}

Term Elaborator::cond(const Form& form) {
  const auto clauses = form.items.subspan(1);
  const auto is_clause = [](const Form& clause) { return clause.is_list() && clause.size() == 2; };
  if (clauses.empty() || !std::ranges::all_of(clauses, is_clause) || !clauses.back()[0].is("else")) {
    fail(form.position, "expected (cond (CONDITION VALUE) ... (else VALUE))");
  }
  std::vector<std::pair<Term, Term>> tested;
  for (const Form& clause : clauses.first(clauses.size() - 1)) {
    const Term condition = operand(clause[0]);
    tested.emplace_back(condition, expression(clause[1]));
  }
  Term result = expression(clauses.back()[1]);
  for (std::size_t i = tested.size(); i-- > 0;) {
    result = conditional(tested[i].first, tested[i].second, result, clauses[i], clauses[i][0]);
  }
  return result;
}

Term Elaborator::conditional(Term condition, Term then, Term otherwise, const Form& form, const Form& test) {
  const bool agree = fits(then.type(), otherwise.type()) || fits(otherwise.type(), then.type()) ||
                     (is_generic() && may_unify(then.type(), otherwise.type()));
  if (!agree) {
    fail(form.position, "one branch gives {} and the other {}{}", to_string(then.type()),
         to_string(otherwise.type()), difference(then.type(), otherwise.type()));
  }
  expect_data(then.type().is(TypeKind::Never) ? otherwise : then, form, "chosen by a condition");
  if (!condition.type().is(TypeKind::Optional)) {
    return graph_.branch(expect(condition, Type::boolean(), test, "a condition"), then, otherwise, at(form));
  }

  expect(condition, Type::make(TypeKind::Optional, {Type::boolean()}), test,
         "a condition that may be missing");
  const auto library = [&](std::string_view name, Slice<Term> parts) {
    return call({Symbol(name), {}, Origin::Library}, parts, test);
  };
  const Term known = graph_.variable_for(condition, Symbol("condition"));
  const Term chosen =
      graph_.branch(library("or_else", {known, graph_.boolean(false)}), then, otherwise, at(form));
  const Type type = chosen.type().is(TypeKind::Never) && result_ ? result_ : chosen.type();
  if (!type.is(TypeKind::Optional) && !type.is_generic()) {
    fail(form.position, "this condition may be missing, so the result must be an Optional, not {}",
         to_string(type));
  }
  const Term guarded = graph_.branch(library("is_missing", {known}), graph_.dummy(type), chosen, at(form));
  return graph_.let(known, condition, guarded, at(form));
}

Term Elaborator::assertion(const Form& form) {
  expect_size(form, 3, "(assert CONDITION BODY)");
  const Term condition = expect(operand(form[1]), Type::boolean(), form[1], "a condition");
  return graph_.assertion(condition, expression(form[2]), at(form));
}

// All the initial values are elaborated before any variable is bound.
Terms Elaborator::bind_loop_variables(const Form& list, std::size_t most_parts, Terms& initial) {
  if (!list.is_list()) fail(list.position, "expected the loop's variables, ((NAME INITIAL) ...)");
  struct Group {
    const Form* form;
    Terms values;
    bool repeated;
  };
  std::vector<Group> groups;
  Set<Symbol> names;
  for (std::size_t i = 0; i < list.size(); ++i) {
    const Form& item = list[i];
    if (!item.is_list() || item.size() < 2 || item.size() > most_parts || !item[0].is_name()) {
      fail(item.position, "expected {}", most_parts == 2 ? "(NAME INITIAL)" : "(NAME INITIAL NEXT)");
    }
    if (!names.insert(item[0].text).second)
      fail(item.position, "there are two variables named `{}`", item[0].text.text());
    Group& group = groups.emplace_back(Group{&item, {}, is_repeated(list.items, i)});
    const auto read = [&] {
      group.values.push_back(operand(item[1]));
      expect_data(group.values.back(), item[1], "carried by a loop");
    };
    if (group.repeated) {
      for_each_repetition(item[1], read);
      ++i;
    } else {
      read();
    }
  }

  Terms variables;
  for (const auto& [form, values, repeated] : groups) {
    const Form& name = (*form)[0];
    if (!repeated) {
      initial.push_back(values[0]);
      variables.push_back(bind_variable(name, values[0].type()));
      continue;
    }
    Terms sequence;
    for (const Term value : values) {
      initial.push_back(is_generic() ? graph_.repeat(value) : value);
      sequence.push_back(new_variable(name.text, value.type(), {}, at(name), sequence.size(), values.size()));
    }
    std::ranges::copy(bind_sequence(name.text, sequence), std::back_inserter(variables));
  }
  return variables;
}

Term Elaborator::bind_label(const Form& name, Slice<Term> variables) {
  if (!name.is_name()) fail(name.position, "expected a name to jump by");
  const Term label =
      new_variable(name.text, Type::make(TypeKind::Label, types_of(variables)), {}, at(name), 0, 1);
  environment.bind(name.text, {.kind = Binding::Kind::Label, .terms = {label}, .nesting = nesting_});
  return label;
}

Term Elaborator::loop(const Form& form) {
  const bool is_typed = form.size() == 6 && form[4].is(":type");
  if (!is_typed) expect_size(form, 4, "(loop NAME ((VARIABLE INITIAL) ...) BODY)");
  const Environment::Scope scope(environment);
  Terms initial;
  const Terms variables = bind_loop_variables(form[2], 2, initial);
  const Term label = bind_label(form[1], variables);
  const Term body = expression(form[3]);
  expect_data(body, form[3], "the result of a loop");
  if (is_typed) expect(body, type(form[5]), form[3], "the loop's result");
  return graph_.loop(label, variables, initial, body, is_typed ? type(form[5]) : Type(), at(form));
}

Term Elaborator::while_loop(const Form& form) {
  expect_size(form, 4, "(while ((VARIABLE INITIAL NEXT) ...) CONDITION RESULT)");
  if (std::ranges::any_of(form[1].items, [](const Form& item) { return item.is("..."); })) {
    fail(form[1].position, "`while` takes no `...`; write it as a `loop`");
  }
  const Environment::Scope scope(environment);
  Terms initial;
  const Terms variables = bind_loop_variables(form[1], 3, initial);
  const Term label = graph_.label(Symbol("next"), variables);
  const Term condition = operand(form[2]);
  Terms next;
  for (const Form& item : form[1].items) {
    const Term variable = variables[next.size()];
    next.push_back(item.size() == 3 ? expect(operand(item[2]), variable.type(), item[2], "the next value")
                                    : variable);
  }
  const Term body =
      conditional(condition, graph_.jump(label, next, at(form)), expression(form[3]), form, form[2]);
  return graph_.loop(label, variables, initial, body, {}, at(form));
}

Term Elaborator::join(const Form& form) {
  if (form.size() != 3 || !form[1].is_list() || form[1].size() != 3) {
    fail(form.position, "expected ($join (NAME PARAMETERS HANDLER) BODY)");
  }
  Terms variables;
  Term handler;
  {
    const Environment::Scope scope(environment);
    variables = bind_parameters(form[1][1]);
    for (const Term variable : variables) expect_data(variable, form[1][1], "passed by a jump");
    handler = expression(form[1][2]);
  }
  const Environment::Scope scope(environment);
  const Term label = bind_label(form[1][0], variables);
  const Term body = expression(form[2]);
  if (!handler.type().is(TypeKind::Never))
    expect(body, handler.type(), form[2], "like the handler, the body");
  return graph_.join(label, variables, handler, body, at(form));
}

const Binding& Elaborator::label_named(const Form& form) const {
  const Binding* binding =
      form.size() >= 2 && form[1].is_name() ? environment.callable(form[1].text) : nullptr;
  if (binding == nullptr || binding->kind == Binding::Kind::Exit || binding->terms.size() != 1 ||
      !binding->terms[0].type().is(TypeKind::Label)) {
    fail(form.size() >= 2 ? form[1].position : form.position, "expected the name of an enclosing loop");
  }
  return *binding;
}

// The library's rules may put a jump under a `lam` that they go on to apply.
void Elaborator::check_tail(const Binding& label, const Form& form) const {
  if (label.nesting == nesting_ || setting_.mode == Mode::Firing) return;
  if (setting_.mode == Mode::Rule && setting_.origin == Origin::Library) return;
  fail(form.position, "a jump must stand in tail position, and cannot leave a `lam`");
}

Term Elaborator::recur(const Form& form) {
  const Binding& label = label_named(form);
  check_tail(label, form);
  const Term target = label.terms[0];
  return jump(target, operands(form.items.subspan(2)), form);
}

// See Note [Jumps].
Term Elaborator::leave(const Form& form) {
  expect_size(form, 3, "(break NAME VALUE)");
  check_tail(label_named(form), form);
  return operand(form[2]);
}

Term Elaborator::jump(Term label, Slice<Term> operands, const Form& form) {
  const Type wanted = label.type();
  if (!wanted.has_repeat() && std::ranges::none_of(operands, &Type::is_repeat, &Term::type)) {
    if (operands.size() != wanted.size()) {
      fail(form.position, "`{}` takes {}, not {}", label.name().text(), counted(wanted.size(), "operand"),
           operands.size());
    }
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (operands[i].type() == wanted[i]) continue;
      const Form& written = form.size() > operands.size() ? form.items.last(operands.size())[i] : form;
      expect(operands[i], wanted[i], written, fmt::format("operand {} of this jump", i + 1));
    }
  }
  return graph_.jump(label, operands, at(form));
}

}  // namespace rewrite
