// Tells the user where a copy or an allocation is left in a loop, and why.
#include <fmt/format.h>

#include "statements/passes.hpp"

namespace rewrite::backend {
namespace {

std::string described(const Variable& variable) {
  return variable.name ? fmt::format("`{}`", variable.name.text()) : "the tensor";
}

std::string remark_on(const Statement& statement) {
  if (!statement.is(Statement::Kind::Declare) || statement.operands.empty() ||
      !is_counted(statement.variable->type))
    return "";
  const Expression& value = statement.operands[0];
  const Variable* original = value.root();
  if (statement.source && original != nullptr && !value.moves) {
    return fmt::format("a copy remains in a loop: {} is {}", described(*original),
                       original->mode == Variable::Mode::Value
                           ? "still needed after this update, or is captured"
                           : "only lent to this function");
  }
  if (value.primitive() == Primitive::Slice && statement.variable->mode == Variable::Mode::Value)
    return "a copy remains in a loop: this slice is stored or returned, or its tensor changes while it is "
           "read";
  if (value.primitive() != Primitive::Allocate && value.primitive() != Primitive::Reserve) return "";
  return "a buffer is taken from the pool in a loop: its size is no small constant, and no tensor that dies "
         "here is "
         "read only at the index that is being written";
}

void add_remarks(const Statements& list, bool in_loop, std::vector<Remark>& remarks) {
  for (const Statement& statement : list) {
    if (std::string text = in_loop ? remark_on(statement) : ""; !text.empty())
      remarks.push_back(
          {(statement.source ? statement.source : statement.operands[0].source).position(), std::move(text)});
    add_remarks(statement.body, in_loop || statement.is(Statement::Kind::Loop), remarks);
    add_remarks(statement.otherwise, in_loop, remarks);
  }
}

}  // namespace

std::vector<Remark> storage_remarks(const Definition& definition) {
  std::vector<Remark> remarks;
  add_remarks(definition.body, definition.routine->is_repeated, remarks);
  return remarks;
}

}  // namespace rewrite::backend
