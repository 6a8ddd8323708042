#pragma once

#include <deque>

#include "directed/applier.hpp"
#include "match/rule_set.hpp"
#include "rule/findings.hpp"

namespace rewrite {

// Note [Facts of terms]
// The facts of a term are inferred from the bottom up when they are first wanted, and kept. No enclosing `if`
// is taken into account, so they depend only on the term and on the values of its let-bound variables. A rule
// may bind a variable again to another value, and all that has been kept is then forgotten.
class Analysis {
 public:
  // The observer, which may be null, is told of the `infer`s that it explains.
  Analysis(Program& program, const RuleSet& rules, Observer* observer = nullptr);

  // To be told of each node whose variables may be free in a term that is asked about, outermost first.
  void enter(Term binding);
  // Without a value, nothing is known of the variable.
  void bind(Term variable, Term value);
  void forget();

  // Infers every fact of the term and of all that is in it.
  void cover(Term term);
  // Null if it is unknown. It lasts until the next call.
  const Found* find(Symbol fact, Term subject);
  // Of a fact that is unknown: the innermost one that an `infer` would have needed, or itself.
  FactRead first_lacking(Symbol fact, Term subject) const;

 private:
  // A term whose infers are running.
  struct Open {
    Term term;
    const Rule* infer = nullptr;
    bool reads_itself = false;
  };

  Scope& scope() { return appliers_.front().scope; }
  Term stands_for(Term term) const;
  void infer(Term term);
  bool run(const CompiledRule& infer, Term term);

  Program& program_;
  const RuleIndex& index_;
  Observer* observer_;
  Merger merger_;
  std::deque<Applier> appliers_;  // one for each of `open_`
  std::vector<Open> open_;
  Map<Term, Findings> known_;
  Map<std::pair<Term, Symbol>, std::pair<Term, Symbol>> lacking_;  // only for an observer
};

}  // namespace rewrite
