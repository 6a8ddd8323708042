#pragma once

#include <optional>

#include "directed/premises.hpp"
#include "match/matcher.hpp"
#include "rule/expander.hpp"
#include "rule/recursion.hpp"

namespace rewrite {

class Analysis;

// What a rule would do to a term. Nothing has happened until it is committed.
struct Firing {
  // See Note [Naming through a let].
  struct Name {
    Term owner;
    Term part;
    Term variable;
  };

  Term result;
  SmallVector<Name, 2> names;
  // If set, the result is right only once `value` is substituted for `variable` in it.
  Term variable;
  Term value;
};

// Runs compiled rules on terms: matches, asks the guard, and builds the right side. Its methods are in
// applier.cpp (the right side) and guards.cpp.
class Applier {
 public:
  Applier(Program& program, const RewriteContext& context);

  // With `may_defer`, a right side that only substitutes into a body may leave that to the caller.
  std::optional<Firing> attempt(const CompiledRule& rule, Term term, bool may_defer = false);
  void commit(const Firing& firing);

  // The same attempt, for the reason that it fails.
  std::optional<Miss> explain(const CompiledRule& rule, Term term);
  // What an `infer` gives at each of its matches. With `explains`, miss() then says why there is none.
  Terms compute(const CompiledRule& rule, Term term, bool explains);
  const Miss& miss() const { return matcher_.miss; }
  // Of a rule like `(f x)`: whether it could fire at any call of the function that this term calls.
  bool admits_callee(const CompiledRule& rule, Term call) { return matcher_.admits_callee(rule, call); }

  Scope scope;
  Premises premises;
  Analysis* analysis = nullptr;  // without one, no declared fact is known
  bool is_conditional = false;   // under an undecided `if` or `assert`, or in the handler of a join point

 private:
  class Expansion : public Expander {
   public:
    explicit Expansion(Applier& applier) : Expander(applier.program_, applier.match_), applier_(applier) {}
    using Expander::constant;

   private:
    Term prepare(const Captured& captured, int slot) override { return applier_.prepare(captured, slot); }
    Term answer(const Template& question) override;
    Term consult(Term call) override;

    Applier& applier_;
  };

  // applier.cpp
  std::optional<Firing> fire(bool may_defer);
  std::vector<Terms> bind_checked();
  Term with_own_positions(Term term, Terms& traps);
  bool defer_substitution();
  Term build_right_side();
  Term prepare(const Captured& captured, int slot);
  Term name_in_owner(Term part, Term owner, Symbol name);
  bool missed(Miss::Cause cause, const std::function<std::string()>& detail);

  // guards.cpp
  bool holds(const Condition& condition);
  std::optional<bool> truth(const Template& test);
  std::optional<bool> decide(const Template& test);
  std::int64_t answer(const Template& question);
  Term read_fact(const Template& read);
  Term value_of(const Template& part);

  Program& program_;
  Graph& graph_;
  RewriteContext context_;
  Matcher matcher_;
  Match& match_;
  Expansion expander_;
  Recursion recursion_;
  Firing firing_;
  std::int64_t unknown_reads_ = 0;                // of facts
  std::vector<FactRead> reads_;                   // for the next miss
  SmallVector<std::pair<Term, Term>> once_only_;  // lets for the operands that the right side repeats
};

}  // namespace rewrite
