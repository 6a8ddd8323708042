#pragma once

#include "egraph/terms/witnesses.hpp"

namespace rewrite::egraph {

// Gives the variables of a witness, which are known only by level, the names that the input had for them.
class WrittenNames {
 public:
  WrittenNames(const TermGraph& source, Witnesses& witnesses);

  // For a term that stands inside `around`, which may be null.
  Term restore(Term witness, const WrittenBinder* around);

 private:
  using Renaming = Map<Term, Term>;

  void add_variables(const WrittenBinder& binder, Slice<Term> witnessed, Renaming& renaming) const;
  Terms witnessed_variables(const WrittenBinder& binder);
  Term rename(Term term, const Renaming& renaming);

  Graph& graph_;
  Witnesses& witnesses_;
  Map<std::tuple<std::uint32_t, Kind, Type>, const WrittenBinder*> by_place_;
};

}  // namespace rewrite::egraph
