// Reading a fact, and the parts of an `infer` or a `cost`.
#include "front/elaborator.hpp"
#include "front/facts.hpp"
#include "front/mentions.hpp"
#include "front/program.hpp"
#include "front/resolver.hpp"
#include "support/assign.hpp"

namespace rewrite {
namespace {

[[noreturn]] void fail_at_subject(const FactDeclaration& fact, Type subject, Position at) {
  throw Error(at,
              fmt::format("`{}` is a fact about {}, not {}", fact.name.text(), to_string(fact.subject),
                          to_string(subject)),
              {{fact.position, "it is declared here"}});
}

}  // namespace

bool Elaborator::names_fact(const Form& name) const {
  return name.is_name() && !program_.facts().named(name.text, setting_.origin).empty();
}

void Elaborator::refuse_fact(const Form& name) const {
  if (!names_fact(name)) return;
  throw Error(
      name.position,
      fmt::format("`{}` is a fact, which can be read only in a guard, `$eval`, an `infer` or a `cost`, "
                  "as ({} TERM)",
                  name.text.text(), name.text.text()),
      {{program_.facts().named(name.text)[0]->position, "it is declared here"}});
}

// Null if the call means a function of the same name.
Term Elaborator::fact(const Form& call, Slice<Term> operands) {
  const Symbol name = call[0].text;
  const Type subject = Type::argument_of(types_of(operands));
  const Type value = program_.facts().value_type(name, subject);
  if (value && reads_facts_) {
    if (Mentions* mentions = program_.mentions()) mentions->fact_uses.push_back({call[0], subject});
    return read_of_fact(graph_, name, value, graph_.argument_of(operands, at(call)), at(call));
  }
  const FunctionName function{name, {}, setting_.origin};
  if (program_.declared.overloads.exists(name, setting_.origin) &&
      (!value || program_.resolver().try_resolve(function, types_of(operands), call.position) != nullptr))
    return {};
  if (!reads_facts_) refuse_fact(call[0]);
  fail_at_subject(*program_.facts().named(name)[0], subject, call.position);
}

Term Elaborator::subject(const Form& form) {
  if (!form.is_list() || form.size() < 2 || !form[0].is_name())
    fail(form.position, "expected (FACT PATTERN)");
  if (!names_fact(form[0])) fail(form[0].position, "there is no fact named `{}`", form[0].text.text());
  const Term pattern = graph_.argument_of(operands(form.items.subspan(1)), at(form));
  if (Mentions* mentions = program_.mentions()) mentions->fact_uses.push_back({form[0], pattern.type()});
  if (!program_.facts().value_type(form[0].text, pattern.type()))
    fail_at_subject(*program_.facts().named(form[0].text)[0], pattern.type(), form[1].position);
  return pattern;
}

Term Elaborator::computed(const Form& form) {
  const Assign reading(reads_facts_, true);
  const Assign guarding(in_guard_, true);
  const Term value = operand(form);
  return graph_.meta(Symbol("$eval"), value.type(), {value}, at(form));
}

}  // namespace rewrite
