#include "ir/results.hpp"

#include "support/stack.hpp"

namespace rewrite {

std::vector<Term> results_of(Term term) {
  std::vector<Term> results;
  for (Terms open{term}; !open.empty();) {
    term = open.back();
    open.pop_back();
    if (term.type().is(TypeKind::Never)) continue;
    if (!has_results(term)) results.push_back(term);
    for (std::size_t i = term.operands().size(); has_results(term) && i-- > term.strict_count();)
      open.push_back(term[i]);
  }
  return results;
}

Term with_results(Graph& graph, Term term, Type type, const std::function<Term(Term)>& replacement) {
  if (term.type().is(TypeKind::Never)) return term;
  if (!has_results(term)) return replacement(term);
  check_stack();
  Terms operands(term.operands().begin(), term.operands().end());
  for (std::size_t i = term.strict_count(); i < operands.size(); ++i)
    operands[i] = with_results(graph, operands[i], type, replacement);
  if (!term.is(Kind::Loop)) return graph.with_operands(term, operands);
  return graph.loop(term.label(), term.variables(), Slice<Term>(operands).first(term.strict_count()),
                    operands.back(), type, term.position());
}

}  // namespace rewrite
