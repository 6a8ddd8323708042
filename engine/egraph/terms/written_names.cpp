#include "egraph/terms/written_names.hpp"

#include "front/program.hpp"
#include "support/stack.hpp"

namespace rewrite::egraph {
namespace {

// What tells apart the binders that one rule has made, which all have one position.
std::tuple<std::uint32_t, Kind, Type> place_key(Term binder) {
  return {binder.position().offset, binder.kind(),
          binder.is(Kind::Lambda) ? binder.type()[0] : binder.label().type()};
}

}  // namespace

WrittenNames::WrittenNames(const TermGraph& source, Witnesses& witnesses)
    : graph_(source.program.graph), witnesses_(witnesses) {
  for (const WrittenBinder& binder : source.written_binders())
    by_place_.try_emplace(place_key(binder.term), &binder);
}

Term WrittenNames::restore(Term witness, const WrittenBinder* around) {
  Renaming renaming;
  // A binder hides the variables around it of its own level and above.
  for (Level hidden = UINT32_MAX; around != nullptr; around = around->outer) {
    if (around->level >= hidden) continue;
    hidden = around->level;
    add_variables(*around, witnessed_variables(*around), renaming);
  }
  return rename(witness, renaming);
}

Terms WrittenNames::witnessed_variables(const WrittenBinder& binder) {
  const SmallVector<Type> written = types_of(binder.term.binders());
  Terms variables;
  for (const Type type : takes_whole_tuple(binder.term) ? Slice<Type>(written[0].operands()) : written)
    variables.push_back(witnesses_.variable(binder.level, variables.size(), type));
  return variables;
}

void WrittenNames::add_variables(const WrittenBinder& binder, Slice<Term> witnessed,
                                 Renaming& renaming) const {
  const Slice<Term> written = binder.term.binders();
  for (std::size_t i = 0; i < witnessed.size(); ++i)
    renaming[witnessed[i]] = takes_whole_tuple(binder.term) ? graph_.get(written[0], i) : written[i];
}

Term WrittenNames::rename(Term term, const Renaming& renaming) {
  if (const auto found = renaming.find(term); found != renaming.end()) return found->second;
  if (term.is_atom()) return term;
  check_stack();
  const auto operands_with = [&](const Renaming& inside) {
    Terms operands;
    for (const Term operand : term.operands())
      operands.push_back(rename(operand, operands.size() < term.strict_count() ? renaming : inside));
    return operands;
  };
  if (!term.is(Kind::Lambda) && !term.is(Kind::Loop) && !term.is(Kind::Join))
    return graph_.with_operands(term, operands_with(renaming));

  Renaming inside = renaming;
  const auto found = by_place_.find(place_key(term));
  // A binder with an effect has kept its variables.
  if (found == by_place_.end() || has_any(term.traits() | term.latent(), impure_traits)) {
    for (const Term variable : term.binders()) inside.erase(variable);
    return graph_.with_operands(term, operands_with(inside));
  }
  add_variables(*found->second, term.binders(), inside);
  const Terms operands = operands_with(inside);
  const Slice<Term> binders = found->second->term.binders();
  return term.is(Kind::Lambda) ? graph_.lambda(binders, operands[0], term.position())
                               : graph_.rebuild(term, operands, binders);
}

}  // namespace rewrite::egraph
