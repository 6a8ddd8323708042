#include "ir/substitute.hpp"

#include <algorithm>
#include <ranges>

#include "ir/asserts.hpp"
#include "support/stack.hpp"

namespace rewrite {
namespace {

class Copier {
 public:
  Copier(Graph& graph, Position at) : graph_(graph), at_(at) {}

  Term copy(Term term) {
    if (term.is(Kind::Variable)) {
      const auto renamed = renaming_.find(term);
      return renamed != renaming_.end() ? renamed->second : term;
    }
    if (term.is_atom()) return term;
    Terms binders;
    for (const Term binder : term.binders()) binders.push_back(renaming_[binder] = graph_.fresh(binder));
    Terms operands;
    for (const Term operand : term.operands()) operands.push_back(copy(operand));
    return graph_.rebuild(term, operands, binders, at_);
  }

 private:
  Graph& graph_;
  Position at_;
  Map<Term, Term> renaming_;
};

class Substitution {
 public:
  Substitution(Graph& graph, Slice<Term> variables, Slice<Term> values)
      : graph_(graph), replaced_(graph.free_in(variables)) {
    for (std::size_t i = 0; i < variables.size(); ++i) {
      entries_.push_back({variables[i].id(), values[i], values[i].is(Kind::Tuple) && is_trivial(values[i])});
    }
    std::ranges::sort(entries_, {}, &Entry::id);
  }

  Term apply(Term term) {
    if (!term.free_variables().overlaps(replaced_)) return term;
    if (term.is(Kind::Variable)) return place(entry(term));
    if (term.is(Kind::Get) && term[0].is(Kind::Variable) && entry(term[0]).is_trivial_tuple)
      return entry(term[0]).value[term.component()];

    Terms operands;
    for (const Term operand : term.operands()) operands.push_back(apply(operand));
    if ((term.is(Kind::Apply) || term.is(Kind::Jump)) && term[0].is(Kind::Variable) &&
        operands[0].is(Kind::Lambda)) {
      check_stack();
      return bind_argument(graph_, operands[0].body(), operands[0].binders(),
                           Slice<Term>(operands).subspan(1));
    }
    return graph_.rebuild(term, operands, term.binders());
  }

 private:
  struct Entry {
    VariableId id;
    Term value;
    bool is_trivial_tuple = false;
    bool placed = false;
  };

  Entry& entry(Term variable) { return *std::ranges::lower_bound(entries_, variable.id(), {}, &Entry::id); }

  Term place(Entry& entry) {
    const bool again = std::exchange(entry.placed, true);
    return again && entry.value.contains_binder() ? copy(graph_, entry.value) : entry.value;
  }

  Graph& graph_;
  VariableSet replaced_;
  SmallVector<Entry> entries_;
};

// A variable, or a component of one: another name for a value, and no read of it.
bool is_alias(Term term) {
  if (term.is(Kind::Get) || term.is(Kind::Tuple)) return std::ranges::all_of(term.operands(), is_alias);
  return term.is_atom();
}

}  // namespace

Term copy(Graph& graph, Term term, Position at) { return Copier(graph, at).copy(term); }

Term substitute(Graph& graph, Term term, Slice<Term> variables, Slice<Term> values) {
  return Substitution(graph, variables, values).apply(term);
}

Term replace(Graph& graph, Term term, Term old, Term value) {
  if (equal(term, old)) return value;
  if (term.size() <= old.size()) return term;
  Terms operands;
  for (const Term operand : term.operands()) operands.push_back(replace(graph, operand, old, value));
  return graph.with_operands(term, operands);
}

bool may_update(Term body, Type type) {
  return type.holds_tensor() && has_any(body.traits() | body.latent(), Traits::Updates);
}

bool overwrites(Term body, Term value) {
  if (!has_any(body.traits() | body.latent(), Traits::Updates) || is_alias(value)) return false;
  // A `set` lets go of the element that it replaces, which may be what the body is about to update.
  if (value.primitive() == Primitive::Set && value.type().element().holds_tensor()) return true;
  return value.free_variables().any_of(
      [&](VariableId id) { return holds_tensor(id) && body.free_variables().uses(id).any; });
}

bool can_substitute(Term body, Term variable, Term value) {
  const Uses uses = body.uses(variable);
  if (value.is_atom()) return true;
  if (value.is(Kind::Lambda)) return !uses.several || value.jumps();  // making a closure is no work
  if (!value.is_pure() || delays_assert(body, variable, value)) return false;
  return !uses.any || ((uses.at_most_once() || is_trivial(value)) && !overwrites(body, value));
}

Term bind_variables(Graph& graph, Term body, Slice<Term> variables, Slice<Term> values) {
  Terms replaced;
  Terms replacements;
  SmallVector<std::pair<Term, Term>> lets;
  const bool updates =
      std::ranges::any_of(values, [](Term value) { return has_any(value.traits(), Traits::Updates); });
  // A let goes ahead of the whole body, so the asserts before it need lets too.
  std::size_t ordered = values.size();
  const auto stays_in_order = [&](std::size_t i) {
    return !values[i].has_effect() &&
           (!values[i].may_assert() || can_substitute(body, variables[i], values[i]));
  };
  while (ordered > 0 && stays_in_order(ordered - 1)) --ordered;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (variables[i] == values[i]) continue;
    // The variable may also be bound where `body` came from, so a let needs a fresh one.
    Term replacement = values[i];
    const auto overwrites_it = [&](Term later) { return overwrites(later, values[i]); };
    const bool must_go_first = (i < ordered && values[i].may_assert()) ||
                               (updates && std::ranges::any_of(values.subspan(i + 1), overwrites_it));
    if (must_go_first || !can_substitute(body, variables[i], values[i])) {
      replacement = graph.variable_for(values[i], variables[i].name(), variables[i].type());
      lets.emplace_back(replacement, values[i]);
    }
    replaced.push_back(variables[i]);
    replacements.push_back(replacement);
  }
  Term result = substitute(graph, body, replaced, replacements);
  for (const auto& [variable, value] : std::views::reverse(lets))
    result = graph.let(variable, value, result, value.position());
  return result;
}

Term bind_argument(Graph& graph, Term body, Slice<Term> parameters, Slice<Term> operands) {
  if (parameters.size() == operands.size()) return bind_variables(graph, body, parameters, operands);
  if (parameters.size() == 1) return bind_variables(graph, body, parameters, {graph.tuple(operands)});
  const Term tuple = operands[0];
  if (tuple.is(Kind::Tuple)) return bind_variables(graph, body, parameters, tuple.operands());

  const bool in_place = is_trivial(tuple);
  Terms parts;
  for (const Term parameter : parameters) {
    parts.push_back(in_place ? graph.get(tuple, parts.size())
                             : graph.variable_for(tuple, parameter.name(), parameter.type()));
  }
  const Term result = substitute(graph, body, parameters, parts);
  return in_place ? result : graph.unpack(parts, tuple, result, tuple.position());
}

}  // namespace rewrite
