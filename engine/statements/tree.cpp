#include "statements/tree.hpp"

#include <algorithm>

namespace rewrite::backend {

bool Expression::is_ordered() const {
  if (kind != Kind::Call && kind != Kind::Apply) return kind == Kind::Take;
  if (primitive() == Primitive::None || primitive() == Primitive::Remembered) return !source.is_total();
  return has_any(source.callee().traits, Traits::MayTrap | Traits::Effect);
}

bool is_ordered(const Expression& expression) {
  return expression.is_ordered() || std::ranges::any_of(expression.operands, is_ordered);
}

const Expression* borrowed_place(const Expression& value) {
  const bool is_part = value.primitive() == Primitive::Index || value.primitive() == Primitive::Slice;
  const Expression& place = is_part ? value.operands.back() : value;
  return place.root() != nullptr ? &place : nullptr;
}

bool are_alike(const Expression& first, const Expression& second) {
  if (first.kind != second.kind || first.variable != second.variable) return false;
  if (first.is(Expression::Kind::Constant) && !equal(first.source, second.source)) return false;
  if (first.component != second.component) return false;
  if (first.is(Expression::Kind::Call) && &first.source.callee() != &second.source.callee()) return false;
  return std::ranges::equal(first.operands, second.operands, are_alike);
}

std::vector<int> count_mentions(const Definition& definition) {
  std::vector<int> counts(definition.variables.size());
  for_each_statement(definition.body, [&](const Statement& statement) {
    for_each_mention(statement, [&](const Variable* variable) { ++counts[variable->index]; });
  });
  return counts;
}

bool escapes(const Statement& statement) {
  if (statement.is(Statement::Kind::Closure)) return false;
  Set<const Label*> inside;
  bool leaves = false;
  const auto visit = [&](const Statement& each) {
    if (each.is(Statement::Kind::Block) || each.is(Statement::Kind::Loop)) inside.insert(each.label);
    leaves |=
        each.is(Statement::Kind::Return) || (each.is(Statement::Kind::Jump) && !inside.contains(each.label));
  };
  visit(statement);
  for_each_statement(statement.body, visit);
  for_each_statement(statement.otherwise, visit);
  return leaves;
}

bool holds_array(Type type) {
  if (type.holds_function()) return false;
  if (type.holds_tensor() || is_small(type)) return true;
  // The pass `sizes` puts no small vector into a larger tuple.
  return type.is(TypeKind::Tuple) && type.parts() <= 256 && std::ranges::any_of(type.operands(), holds_array);
}

}  // namespace rewrite::backend
