#include "statements/reach.hpp"

#include <algorithm>

namespace rewrite::backend {
namespace {

bool is_repeatable(const Expression& test) {
  return !test.is_ordered() && !test.moves &&
         (test.kind < Expression::Kind::Call || test.primitive() != Primitive::None) &&
         std::ranges::all_of(test.operands, is_repeatable);
}

bool may_lead_to(const Variable* variable, const Variable* tensor) {
  for (; variable != nullptr && variable != tensor; variable = variable->lender) {
    if (variable->type.holds_function()) return tensor->is_borrowed;
    if (variable->mode == Variable::Mode::Value) return false;
  }
  return variable != nullptr;
}

}  // namespace

Statements::iterator next_use(Statements& list, Statements::iterator after, const Variable* tensor) {
  constexpr int farthest = 64;  // a longer search would make a pass quadratic
  for (int distance = 0; ++after != list.end() && distance < farthest; ++distance) {
    bool may_read = false;
    for_each_mention_within(*after,
                            [&](const Variable* variable) { may_read |= may_lead_to(variable, tensor); });
    if (may_read) return after;
    if (escapes(*after)) break;
  }
  return list.end();
}

std::optional<TestedLoop> as_tested(Statement& loop) {
  Statement& head = loop.body.front();
  const auto stops = [&](const Statements& side) {
    return side.front().is(Statement::Kind::Jump) && side.front().operands.empty() &&
           side.front().label != loop.label;
  };
  if (!head.is(Statement::Kind::If) || stops(head.body) == stops(head.otherwise) ||
      !is_repeatable(head.operands[0]))
    return std::nullopt;
  return stops(head.otherwise) ? TestedLoop{head, true, head.body, head.otherwise}
                               : TestedLoop{head, false, head.otherwise, head.body};
}

}  // namespace rewrite::backend
