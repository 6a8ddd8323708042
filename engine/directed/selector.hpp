#pragma once

#include <optional>

#include "directed/applier.hpp"
#include "match/rule_set.hpp"

namespace rewrite {

struct Selection {
  const Rule* rule;
  Firing firing;
};

// Finds the first rule that fires at a term, and tells the observer of it and of the near misses.
class Selector {
 public:
  Selector(Graph& graph, const RuleSet& rules, Applier& applier, Observer* observer);

  std::optional<Selection> select(Term term, bool early, bool may_defer);
  std::optional<Selection> on_definition(Term lambda);
  std::optional<Selection> on_pair(const CompiledRule& rule, Term pair);

 private:
  RuleIndex::Candidates candidates(Term term, bool early);
  std::optional<Selection> first_of(Slice<const CompiledRule*> candidates, Term term, bool may_defer);
  std::optional<Firing> attempt(const CompiledRule& rule, Term term, bool may_defer);
  void report(const Selection& selection, Term term) const;
  void explain(Term term, bool early, const Rule* winner);

  Graph& graph_;
  const RuleSet& rules_;
  Applier& applier_;
  Observer* observer_;
  bool timed_;
  std::vector<const CompiledRule*> on_definitions_;
  std::vector<const CompiledRule*> explained_;
};

}  // namespace rewrite
