#include "match/scope.hpp"

#include <algorithm>
#include <ranges>

#include "ir/substitute.hpp"

namespace rewrite {
namespace {

// `whole` with one strict occurrence of `part` replaced, or null.
Term replace_part(Graph& graph, Term whole, Term part, Term variable) {
  if (whole == part) return variable;
  if (whole.size() <= part.size()) return {};
  for (std::size_t i = 0; i < whole.strict_count(); ++i) {
    if (const Term replaced = replace_part(graph, whole[i], part, variable)) {
      Terms operands(whole.operands().begin(), whole.operands().end());
      operands[i] = replaced;
      return graph.with_operands(whole, operands);
    }
  }
  return {};
}

}  // namespace

const Scope::Definition* Scope::find(Term variable) const {
  if (!variable.is(Kind::Variable)) return nullptr;
  const Definition& definition = definitions_.at(variable.id());
  return definition.value ? &definition : nullptr;
}

Term Scope::resolve(Term term) const {
  while (const Definition* definition = find(term)) term = definition->value;
  return term;
}

Term Scope::leave(Graph& graph, Term variable, Term body, Position at) {
  const Definition definition = std::exchange(definitions_[variable.id()], {});
  body = graph.let(variable, definition.value, body, at);
  for (const Term part : std::views::reverse(definition.named)) body = leave(graph, part, body, at);
  return body;
}

void Scope::forget(Term variable) {
  for (const Term part : std::exchange(definitions_[variable.id()], {}).named) forget(part);
}

bool Scope::same(Term first, Term second) const {
  int budget = 64;  // shared lets can make the written-out terms exponentially large
  return first.is_pure() && same(first, second, budget);
}

bool Scope::same(Term first, Term second, int& budget) const {
  if (equal(first, second)) return true;
  first = resolve(first);
  second = resolve(second);
  if (equal(first, second)) return true;
  if (--budget < 0 || first.is_atom() || !first.binders().empty()) return false;
  const Term::Node& a = first.node();
  const Term::Node& b = second.node();
  return a.kind == b.kind && a.bits == b.bits && a.number == b.number &&
         std::ranges::equal(first.operands(), second.operands(),
                            [&](Term x, Term y) { return same(x, y, budget); });
}

void Scope::name(Graph& graph, Term owner, Term part, Term variable) {
  if (name_within(graph, owner, part, variable)) return;
  definitions_[owner.id()].named.push_back(variable);
  enter(variable, {.value = copy(graph, part), .ahead_of_effect = part.may_assert()});
}

// The part may lie inside another that has been named.
bool Scope::name_within(Graph& graph, Term owner, Term part, Term variable) {
  Definition& definition = definitions_[owner.id()];
  if (const Term replaced = replace_part(graph, definition.value, part, variable)) {
    definition.value = replaced;
    definition.named.push_back(variable);
    enter(variable, {.value = part, .ahead_of_effect = part.may_assert()});
    return true;
  }
  return std::ranges::any_of(definition.named,
                             [&](Term inner) { return name_within(graph, inner, part, variable); });
}

}  // namespace rewrite
