#include "egraph/terms/encoder.hpp"

#include "ir/asserts.hpp"
#include "support/stack.hpp"

namespace rewrite::egraph {
namespace {

bool is_let(Term term) { return term.is(Kind::Let) || term.is(Kind::Unpack); }

}  // namespace

Encoder::Id Encoder::encode(Term term, Type context) {
  check_stack();
  for (; is_let(term) && !term[0].has_effect() && !must_run(term[0]); term = term.body())
    define(term, encode(term[0]));
  if (term.is(Kind::Variable)) return variable(term);
  if (term.is(Kind::Get) && term[0].is(Kind::Variable)) {
    if (const auto parts = parameters_.find(term[0].id()); parts != parameters_.end())
      return parts->second[term.component()];
  }
  return node(term, context && term.type().is(TypeKind::Never) ? context : term.type());
}

Encoder::Id Encoder::variable(Term term) {
  if (const auto value = values_.find(term.id()); value != values_.end()) return value->second;
  const auto parts = parameters_.find(term.id());
  return parts != parameters_.end() ? tuple(term.type(), parts->second) : free_variable(term);
}

void Encoder::define(Term let, Id value) {
  const Ids parts = let.is(Kind::Let) ? Ids{value} : components(value, let[0].type());
  for (std::size_t i = 0; i < parts.size(); ++i) assign(let.binders()[i], parts[i]);
  named(let, value);
}

Encoder::Id Encoder::node(Term term, Type type) {
  const Operator op = vocabulary_.shared(term, type);
  Ids operands = strict_operands(term);
  if (term.is(Kind::Tuple)) return tuple(type, operands);
  if (vocabulary_[op].has_level()) operands.insert(operands.begin(), bind(term));
  if (is_let(term)) define(term, operands[0]);
  for (const Term each : term.operands().subspan(term.strict_count()))
    operands.push_back(region(each, term.is(Kind::Lambda) ? Type() : type));
  return add(op, operands);
}

Encoder::Ids Encoder::strict_operands(Term term) {
  const bool spreads = passes_whole_tuple(term);
  Ids operands;
  for (const Term operand : term.operands().first(term.strict_count() - (spreads ? 1 : 0)))
    operands.push_back(encode(operand));
  if (spreads) std::ranges::copy(components(term.body()), std::back_inserter(operands));
  return operands;
}

Encoder::Id Encoder::tuple(Type type, Slice<Id> components) {
  const Id id = add(vocabulary_.tuple(type), components);
  tuples_.try_emplace(id, components.begin(), components.end());
  return id;
}

Encoder::Ids Encoder::components(Id tuple, Type type) {
  if (const auto known = tuples_.find(tuple); known != tuples_.end()) return known->second;
  Ids parts;
  for (std::size_t i = 0; i < type.size(); ++i) parts.push_back(add(vocabulary_.component(type, i), {tuple}));
  return parts;
}

Encoder::Ids Encoder::components(Term tuple) {
  const auto parts = tuple.is(Kind::Variable) ? parameters_.find(tuple.id()) : parameters_.end();
  return parts != parameters_.end() ? parts->second : components(encode(tuple), tuple.type());
}

// Gives the level. See Note [Levels].
Encoder::Id Encoder::bind(Term term) {
  Ids free;
  term.free_variables().any_of([&](VariableId id) {
    if (const auto value = values_.find(id); value != values_.end()) {
      free.push_back(value->second);
    } else if (const auto parts = parameters_.find(id); parts != parameters_.end()) {
      free.insert(free.end(), parts->second.begin(), parts->second.end());
    } else {
      add_free(id, free);
    }
    return false;
  });
  const Id level = level_above(free);
  const auto variable = [&](Type type, std::size_t position) {
    return add(vocabulary_.variable(type, position), {level});
  };
  if (takes_whole_tuple(term)) {
    Ids parts;
    for (const Type type : term.type()[0].operands()) parts.push_back(variable(type, parts.size()));
    parameters_[term.binders()[0].id()] = std::move(parts);
  } else {
    for (std::size_t i = 0; i < term.binders().size(); ++i)
      assign(term.binders()[i], variable(term.binders()[i].type(), i));
  }
  return level;
}

}  // namespace rewrite::egraph
