// Conditions, loops and jumps.
#include <algorithm>
#include <ranges>

#include "front/elaborator.hpp"
#include "front/program.hpp"

namespace rewrite {

Term Elaborator::branch(const Form& form) {
  expect_size(form, 4, "(if CONDITION THEN ELSE)");
  const Term condition = operand(form[1]);
  const Term then = expression(form[2]);
  return builder_.branch({condition, &form[1]}, then, expression(form[3]), form.position, result_);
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
    result = builder_.branch({tested[i].first, &clauses[i][0]}, tested[i].second, result, clauses[i].position,
                             result_);
  }
  return result;
}

Term Elaborator::assertion(const Form& form) {
  expect_size(form, 3, "(assert CONDITION BODY)");
  const Term condition = operand(form[1]);
  return builder_.assertion({condition, &form[1]}, expression(form[2]), form.position);
}

// All the initial values are elaborated before any variable is bound.
Terms Elaborator::bind_loop_variables(const Form& list, std::size_t most_parts,
                                      std::vector<Builder::Part>& initial) {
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
    const auto read = [&] { group.values.push_back(operand(item[1])); };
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
      initial.emplace_back(values[0], &(*form)[1]);
      variables.push_back(bind_variable(name, values[0].type()));
      continue;
    }
    Terms sequence;
    for (const Term value : values) {
      initial.emplace_back(is_generic() ? graph_.repeat(value) : value, &(*form)[1]);
      sequence.push_back(new_variable(name, value.type(), {}));
    }
    std::ranges::copy(bind_sequence(name, sequence), std::back_inserter(variables));
  }
  return variables;
}

Term Elaborator::bind_label(const Form& name, Slice<Term> variables) {
  if (!name.is_name()) fail(name.position, "expected a name to jump by");
  const Term label = new_variable(name, Type::make(TypeKind::Label, types_of(variables)), {});
  environment.bind(name.text, {.kind = Binding::Kind::Label, .terms = {label}, .nesting = nesting_},
                   name.position);
  return label;
}

Term Elaborator::loop(const Form& form) {
  const bool is_typed = form.size() == 6 && form[4].is(":type");
  if (!is_typed) expect_size(form, 4, "(loop NAME ((VARIABLE INITIAL) ...) BODY)");
  const Environment::Scope scope(environment);
  std::vector<Builder::Part> initial;
  const Terms variables = bind_loop_variables(form[2], 2, initial);
  const Term label = bind_label(form[1], variables);
  const Term body = expression(form[3]);
  return builder_.loop(label, variables, initial, {body, &form[3]}, is_typed ? type(form[5]) : Type(),
                       form.position);
}

Term Elaborator::while_loop(const Form& form) {
  expect_size(form, 4, "(while ((VARIABLE INITIAL NEXT) ...) CONDITION RESULT)");
  if (std::ranges::any_of(form[1].items, [](const Form& item) { return item.is("..."); })) {
    fail(form[1].position, "`while` takes no `...`; write it as a `loop`");
  }
  const Environment::Scope scope(environment);
  std::vector<Builder::Part> initial;
  const Terms variables = bind_loop_variables(form[1], 3, initial);
  const Term label = graph_.label(Symbol("next"), variables);
  const Term condition = operand(form[2]);
  Terms next;
  for (const Form& item : form[1].items) {
    const Term variable = variables[next.size()];
    next.push_back(item.size() == 3
                       ? builder_.expect({operand(item[2]), &item[2]}, variable.type(), "the next value")
                       : variable);
  }
  const Term body = builder_.branch({condition, &form[2]}, graph_.jump(label, next, at(form)),
                                    expression(form[3]), form.position, result_);
  return builder_.loop(label, variables, initial, {body, &form[3]}, {}, form.position);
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
    handler = expression(form[1][2]);
  }
  const Environment::Scope scope(environment);
  const Term label = bind_label(form[1][0], variables);
  return builder_.join(label, variables, handler, {expression(form[2]), &form[2]}, form.position);
}

const Binding& Elaborator::label_named(const Form& form) const {
  const Binding* binding =
      form.size() >= 2 && form[1].is_name() ? environment.callable(form[1].text) : nullptr;
  if (binding == nullptr || binding->kind == Binding::Kind::Exit || binding->terms.size() != 1 ||
      !binding->terms[0].type().is(TypeKind::Label)) {
    fail(form.size() >= 2 ? form[1].position : form.position, "expected the name of an enclosing loop");
  }
  environment.note_use(form[1], *binding);
  return *binding;
}

// A rule may put a jump under a `lam` that it goes on to apply, so its sides are checked once they are whole.
void Elaborator::check_tail(const Binding& label, const Form& form) const {
  if (label.nesting == nesting_ || (in_rule() && !form.starts_with("break"))) return;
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
  std::vector<Builder::Part> parts;
  for (const Term value : operands)
    parts.emplace_back(
        value, form.size() > operands.size() ? &form.items.last(operands.size())[parts.size()] : &form);
  return builder_.jump(label, parts, form.position);
}

}  // namespace rewrite
