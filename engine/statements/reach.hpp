#pragma once

#include "statements/tree.hpp"

// Questions about what a stretch of statements does to a tensor.
namespace rewrite::backend {

// Calls `visit` for each variable whose tensor the statement itself may share, give up or replace.
void for_each_spoiled(const Statement& statement, const auto& visit) {
  for (std::size_t i = 0; i < statement.operands.size(); ++i) {
    const Expression& operand = statement.operands[i];
    if (statement.is(Statement::Kind::Jump)) {
      if (operand.is(statement.label->variables[i])) continue;
      visit(statement.label->variables[i]);
    }
    for_each_expression(operand, [&](const Expression& part) {
      if (part.variable != nullptr && (part.keeps || statement.is(Statement::Kind::Release)))
        visit(part.variable);
    });
  }
}

// Whether it is a tensor of what holds tensors, so that a Slot may be an element of it.
inline bool holds_tensors_inside(Type type) {
  return type.is(TypeKind::Tensor) && type.element().holds_tensor();
}

// The next statement of the list that could read the tensor, if control is sure to get there soon. Else the
// end.
Statements::iterator next_use(Statements& list, Statements::iterator after, const Variable* tensor);

// A Loop whose body starts with a test that can be made again just before it.
struct TestedLoop {
  Statement& test;
  bool goes_on_if;
  Statements& turn;
  Statements& exit;  // one Jump, with no values
};
std::optional<TestedLoop> as_tested(Statement& loop);

}  // namespace rewrite::backend
