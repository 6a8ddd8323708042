#include "ir/function.hpp"

namespace rewrite {
namespace {

void collect_callees(Term term, Set<const Function*>& seen, std::vector<Function*>& found) {
  if ((term.is(Kind::Call) || term.is(Kind::Stage)) && seen.insert(&term.callee()).second) {
    found.push_back(&term.callee());
  }
  for (const Term operand : term.operands()) collect_callees(operand, seen, found);
}

}  // namespace

Type stage_type(const Declaration& declaration, Type argument, Type result) {
  if (declaration.kind == Declaration::Kind::Producer)
    return Type::make(TypeKind::Producer, {result.element()});
  const bool only_input = declaration.parameter_names.size() == 1;
  const Type input = only_input ? argument : argument.operands().back();
  if (declaration.kind == Declaration::Kind::Consumer) {
    return Type::make(TypeKind::Consumer, {input.element(), result});
  }
  return Type::make(TypeKind::Transformer, {input.element(), result.element()});
}

Type stage_type(const Function& plain) {
  return stage_type(*plain.declaration, plain.argument, plain.result);
}

std::vector<Function*> callees(Term term) {
  Set<const Function*> seen;
  std::vector<Function*> found;
  collect_callees(term, seen, found);
  return found;
}

}  // namespace rewrite
