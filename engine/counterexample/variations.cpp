#include "counterexample/variations.hpp"

#include <algorithm>

namespace rewrite {
namespace {

constexpr std::uint64_t most_changes = 3;

bool can_vary(Term term) {
  return (term.is_atom() || (term.is(Kind::Get) && term[0].is_atom())) && !term.type().holds_function();
}

std::uint64_t count_places(Term term) {
  if (can_vary(term)) return 1;
  std::uint64_t count = 0;
  for (const Term operand : term.operands()) count += count_places(operand);
  return count;
}

class Variation {
 public:
  Variation(Graph& graph, ExpressionGenerator& generator, Choices& choices, std::uint64_t places)
      : graph_(graph), generator_(generator) {
    for (std::uint64_t count = 1 + choices.below(most_changes); count > 0; --count)
      chosen_.push_back(choices.below(places));
  }

  Term visit(Term term) {
    if (can_vary(term)) {
      const bool is_chosen = std::ranges::count(chosen_, next_place_++) > 0;
      return is_chosen ? generator_.in_place_of(term, in_scope_) : term;
    }
    Terms operands;
    for (std::size_t i = 0; i < term.operands().size(); ++i) {
      const std::size_t outer = in_scope_.size();
      std::ranges::copy(term.bound_in(i), std::back_inserter(in_scope_));
      operands.push_back(visit(term[i]));
      in_scope_.resize(outer);
    }
    return graph_.with_operands(term, operands);
  }

 private:
  Graph& graph_;
  ExpressionGenerator& generator_;
  SmallVector<std::uint64_t> chosen_;
  std::uint64_t next_place_ = 0;
  Terms in_scope_;
};

}  // namespace

Term vary(Graph& graph, ExpressionGenerator& generator, Choices& choices, Term lambda) {
  const std::uint64_t places = count_places(lambda);
  return places == 0 ? lambda : Variation(graph, generator, choices, places).visit(lambda);
}

}  // namespace rewrite
