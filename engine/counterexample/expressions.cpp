#include "counterexample/expressions.hpp"

#include <algorithm>
#include <array>

#include "eval/format.hpp"
#include "ir/substitute.hpp"
#include "support/assign.hpp"

namespace rewrite {

Term trapping_unless(Program& program, Term condition, Term term) {
  return program.graph.assertion(
      program.call("$require", {condition, program.graph.string(Symbol("failed"))}), term);
}

Term printing(Program& program, Term printed, Term term) {
  Graph& graph = program.graph;
  const Term effect = program.call("print", {printed, graph.string(Symbol(";"))});
  return graph.let(graph.variable_for(effect, Symbol("printed")), effect, term);
}

Term ExpressionGenerator::constant(Type type) {
  if (type.holds_function() || type.is(TypeKind::Never)) fail({}, "no {} can be made up", to_string(type));
  return *to_term(program_, values_.value(type), type);
}

Term ExpressionGenerator::expression(Type type, int depth) {
  if (type.is(TypeKind::Lam)) return function(type, depth);
  if (type.is_stage()) return stage(type, depth);
  if (type.is(TypeKind::Tuple) && (type.holds_function() || (depth > 0 && choices_.below(4) > 0))) {
    Terms components;
    for (const Type component : type.operands()) components.push_back(expression(component, depth));
    return graph_.tuple(components);
  }
  if (depth <= 0 || type.holds_function() || choices_.below(4) == 0) return leaf(type);
  if ((may_trap || may_print) && choices_.one_in(3)) return with_hazard(expression(type, depth - 1));
  return compound(type, depth - 1);
}

Term ExpressionGenerator::in_place_of(Term term, Slice<Term> variables) {
  const Assign restored(in_scope_, {});
  for (const Term variable : variables) offer(variable);
  return (may_trap || may_print) && choices_.one_in(2) ? with_hazard(term) : expression(term.type(), 1);
}

Term ExpressionGenerator::function(Type type, int depth) {
  const std::size_t outer = in_scope_.size();
  Terms parameters;
  Terms labels;
  for (const Type each : operand_types(type[0])) {
    parameters.push_back(graph_.variable(Symbol("p"), each));
    each.is(TypeKind::Label) ? labels.push_back(parameters.back()) : offer(parameters.back());
  }
  const Term body =
      labels.empty() ? expression(type[1], std::max(depth, 1)) : step(type[1], labels, parameters.back());
  in_scope_.resize(outer);
  return graph_.lambda(parameters, body);
}

// The body of a stage's step; see Note [Stages]. Most steps made at random never end, or end at once, so a
// state that is an Integer mostly counts down to `(done)`.
Term ExpressionGenerator::step(Type type, Terms labels, Term state) {
  const Assign quiet(may_print, false);  // only pure streams are fused
  const Term done = labels.back();
  const auto takes_state = [&](Term label) {
    return label.type().size() > 0 && label.type().operands().back() == state.type();
  };
  labels.pop_back();
  const bool counts = state.type() == Type::integer() && done.type().size() == 0 && !labels.empty() &&
                      std::ranges::all_of(labels, takes_state) && choices_.below(4) > 0;
  if (!counts) {
    labels.push_back(done);
    return jumps(type, labels, {}, 2);
  }
  const Term left = program_.call("bit_and", {state, graph_.integer(7)});
  const Term rest = jumps(type, labels, program_.call("sub", {state, graph_.integer(1)}), 2);
  return graph_.branch(program_.call("eq", {left, graph_.integer(0)}), graph_.jump(done, {}), rest);
}

// A choice among jumps and, for a consumer, a result. The next state is made up, unless it is given.
Term ExpressionGenerator::jumps(Type type, Slice<Term> labels, Term next, int depth) {
  if (depth > 0 && choices_.below(4) > 0) {
    const std::array parts{compound(Type::boolean(), 0), jumps(type, labels, next, depth - 1),
                           jumps(type, labels, next, depth - 1)};
    return graph_.branch(parts[0], parts[1], parts[2]);
  }
  if (!type.is(TypeKind::Never) && choices_.one_in(3)) return expression(type, 1);
  const Term label = choices_.pick(labels);
  Terms operands;
  for (const Type each : label.type().operands()) operands.push_back(expression(each, 1));
  if (next) operands.back() = next;
  return graph_.jump(label, operands);
}

Term ExpressionGenerator::stage(Type type, int depth) {
  const std::vector<Function*>& stages = catalogue_.stages(type);
  if (stages.empty()) return constant(type);
  // Only pure streams are fused, so a producer that is handed on never has an effect.
  const Assign quiet(may_print, may_print && !type.is(TypeKind::Producer));
  Function& plain = *choices_.pick(stages);
  SmallVector<Type> types = operand_types(plain.argument);
  if (!type.is(TypeKind::Producer)) types.pop_back();
  Terms parameters;
  for (const Type each : types) parameters.push_back(expression(each, each.holds_function() ? depth : 0));
  const Term made = graph_.stage(plain, parameters);
  return type.is(TypeKind::Producer) && choices_.one_in(2) ? graph_.stream({made}) : made;
}

void ExpressionGenerator::offer(Term term) {
  const Type type = term.type();
  if (type.is(TypeKind::Lam) && !type[0].holds_function())
    return offer(graph_.apply(term, {constant(type[0])}));
  if (!type.holds_function()) in_scope_.push_back(term);
  if (type.is(TypeKind::Tuple)) {
    for (std::size_t i = 0; i < type.size(); ++i) offer(graph_.get(term, i));
  }
  if (type.is(TypeKind::Tensor)) offer(program_.call("size", {term}));
  if (type.is(TypeKind::Optional)) offer(program_.call("or_else", {term, graph_.dummy(type.element())}));
}

// A function that ignored its argument would tell little, so a leaf is mostly made from a parameter.
Term ExpressionGenerator::leaf(Type type) {
  if (in_scope_.empty() || choices_.one_in(5)) return constant(type);
  const std::size_t first = choices_.below(in_scope_.size());
  for (std::size_t i = 0; i < in_scope_.size(); ++i) {
    if (const Term term = converted(copy(graph_, in_scope_[(first + i) % in_scope_.size()]), type))
      return term;
  }
  return constant(type);
}

// Null if there is no natural way.
Term ExpressionGenerator::converted(Term term, Type type) {
  const Type from = term.type();
  if (from == type) return term;
  if (!type.is_number_or_bool() || from.kind() > TypeKind::Felt) return {};
  if (from == Type::integer() && type == Type::floating()) return program_.call("to_float", {term});
  if (from == Type::integer() && type.is(TypeKind::Felt)) return program_.call("felt", {term});
  const bool is_ordered = from == Type::integer() || from == Type::floating();
  const Term test =
      from == Type::boolean() ? term : program_.call(is_ordered ? "gt" : "ne", {term, constant(from)});
  if (type == Type::boolean()) return test;
  const Term then = constant(type);
  return graph_.branch(test, then, constant(type));
}

// The order in which C++ evaluates arguments is open, so terms are made in braces or one by one.
Term ExpressionGenerator::compound(Type type, int depth) {
  const auto part = [&](Type of) { return expression(of, depth); };
  if (choices_.one_in(5)) {
    const std::array parts{part(Type::boolean()), part(type), part(type)};
    return graph_.branch(parts[0], parts[1], parts[2]);
  }
  switch (type.kind()) {
    case TypeKind::Integer:
    case TypeKind::Float:
    case TypeKind::Felt: {
      const char* name = choices_.pick(std::array{"add", "sub", "mul"});
      return program_.call(name, {part(type), choices_.one_in(2) ? part(type) : constant(type)});
    }
    case TypeKind::Bool:
      if (choices_.one_in(2)) return program_.call("lt", {part(Type::integer()), constant(Type::integer())});
      return program_.call(
          "eq", {program_.call("bit_and", {part(Type::integer()), graph_.integer(1)}), graph_.integer(0)});
    case TypeKind::Optional: {
      const Term condition = part(Type::boolean());
      return graph_.branch(condition, program_.call("some", {part(type.element())}), graph_.dummy(type));
    }
    case TypeKind::Tensor: return tensor(type, depth);
    default: return leaf(type);
  }
}

Term ExpressionGenerator::tensor(Type type, int depth) {
  Terms parts;
  if (type.rank() == 1 && choices_.one_in(2)) {
    for (std::size_t count = 1 + choices_.below(3); count > 0; --count)
      parts.push_back(expression(type.element(), depth));
    return program_.call("Vec_init", parts);
  }
  for (int i = 0; i < type.rank(); ++i)
    parts.push_back(program_.call("bit_and", {leaf(Type::integer()), graph_.integer(3)}));
  const Term size = graph_.argument_of(parts);
  return program_.call("build", {size, function(Type::lam(size.type(), type.element()), depth)});
}

Term ExpressionGenerator::with_hazard(Term term) {
  if (may_print && (!may_trap || choices_.one_in(2))) return printing(program_, leaf(Type::integer()), term);
  if (!may_trap) return term;
  const Term condition = choices_.one_in(2) ? expression(Type::boolean(), 1) : graph_.boolean(false);
  return choices_.one_in(2) ? graph_.assertion(condition, term) : trapping_unless(program_, condition, term);
}

}  // namespace rewrite
