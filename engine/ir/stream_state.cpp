#include "ir/stream_state.hpp"

#include <algorithm>

#include "ir/function.hpp"

namespace rewrite {
namespace {

std::int64_t own_state(Term term) {
  if (!term.is(Kind::Stage)) return 0;
  Term made = term.callee().stage.body();
  while (made.is(Kind::Let)) made = made.body();
  return static_cast<std::int64_t>(made[0].type().size());
}

}  // namespace

std::int64_t fused_state(Term term) {
  const bool joins_vectors =
      term.type().is(TypeKind::Tensor) &&
      (term.is(Kind::If) || (term.is(Kind::Call) && term.callee().declaration->variadic));
  std::int64_t total = own_state(term);
  for (std::size_t i = 0; i < term.operands().size(); ++i) {
    const Type type = term[i].type();
    if (joins_vectors && type == term.type()) {
      total += std::max<std::int64_t>(fused_state(term[i]), 1) + (term.is(Kind::If) ? 1 : 0);
    } else if (type.holds_function() ||
               (i >= term.strict_count() && (type.is(TypeKind::Tensor) && !term.is(Kind::Lambda)))) {
      total += fused_state(term[i]);
    }
  }
  return total;
}

std::int64_t all_state(Term term) {
  std::int64_t total = term.is(Kind::Stage) ? std::max<std::int64_t>(own_state(term), 1) : 0;
  for (const Term operand : term.operands()) total += all_state(operand);
  return total;
}

}  // namespace rewrite
