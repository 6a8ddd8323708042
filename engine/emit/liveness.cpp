#include "emit/liveness.hpp"

#include <algorithm>

namespace rewrite::emitter {
namespace {

bool overlap(const Path& first, const Path& second) {
  const auto [left, right] = std::ranges::mismatch(first, second);
  return left == first.end() || right == second.end();
}

bool mentions(Term term, Term variable, const Path& path) {
  if (!term.uses(variable).any) return false;
  if (path.empty()) return true;
  if (const Place place = place_of(term); place.variable && !place.indexed) return overlap(place.path, path);
  return std::ranges::any_of(term.operands(),
                             [&](Term operand) { return mentions(operand, variable, path); });
}

}  // namespace

Terms tails_of(Graph& graph, Slice<Term> terms) {
  Terms tails(terms.size() + 1, graph.boolean(false));
  for (std::size_t i = terms.size(); i-- > 0;) {
    const bool stands_alone = tails[i + 1].free_variables().empty();
    tails[i] = stands_alone ? terms[i] : graph.tuple({terms[i], tails[i + 1]});
  }
  return tails;
}

bool Liveness::reads(Term term, Term variable, const Path& path) const {
  if (mentions(term, variable, path)) return true;
  const auto lent = loans_.find(variable);
  return lent != loans_.end() && std::ranges::any_of(lent->second, [&](const Loan& loan) {
           return overlap(loan.path, path) && reads(term, loan.borrower);
         });
}

bool Liveness::is_live(const Place& place, std::size_t since) const {
  Terms jumping;
  for (std::size_t i = pending_.size(); i-- > since;) {
    const Pending& next = pending_[i];
    if (!next.term) return true;
    const auto reaches = [&](Term earlier) { return earlier.uses(next.label).any; };
    if (next.label && std::ranges::none_of(jumping, reaches)) continue;
    if (reads(next.term, place.variable, place.path)) return true;
    if (next.term.jumps()) jumping.push_back(next.term);
  }
  return false;
}

}  // namespace rewrite::emitter
