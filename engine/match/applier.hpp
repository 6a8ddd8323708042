#pragma once

#include <optional>

#include "front/elaborator.hpp"
#include "front/meta_operator.hpp"
#include "match/facts.hpp"
#include "match/matcher.hpp"

namespace rewrite {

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

// Tries rules at terms: matches, asks the guard, and builds the right side. Both strategies use it. Its
// methods are in applier.cpp (the right side), guards.cpp and meta_forms.cpp.
class Applier : private MetaForms {
 public:
  Applier(Program& program, const RewriteContext& context);

  // With `may_defer`, a right side that only substitutes into a body may leave that to the caller.
  std::optional<Firing> attempt(const CompiledRule& rule, Term term, bool may_defer = false);
  void commit(const Firing& firing);
  // The same attempt, for the reason that it fails.
  std::optional<Miss> explain(const CompiledRule& rule, Term term);
  bool leads_back(const Function& callee);

  Scope scope;
  Facts facts;
  bool is_conditional = false;  // under an undecided `if` or `assert`, or in the handler of a join point

 private:
  // applier.cpp
  std::optional<Firing> fire(bool may_defer);
  std::vector<Terms> bind_checked();
  Term with_own_positions(Term term, Terms& traps);
  bool shortcut(bool may_defer);
  Term build_right_side();
  void bind_captures(Elaborator& elaborator, bool placing);
  Term prepare(const Captured& captured, int slot);
  Term name_in_owner(Term part, Term owner, Symbol name);
  bool missed(Miss::Cause cause, const std::function<std::string()>& detail);
  Elaborator::Setting setting();

  // guards.cpp
  bool conditions_hold(int slot);
  std::optional<bool> truth(const Guard& guard);
  const Pattern& guard_pattern(const Form& form) const;
  bool predicate(const MetaSignature& signature, const Form& form, Elaborator* elaborator);
  bool body_predicate(MetaOperator which, const Form& form, const Captured& subject, Elaborator* elaborator);
  bool function_predicate(MetaOperator which, const Form& form, const Function& function);

  // meta_forms.cpp
  Term evaluate(const Form& form, Elaborator& elaborator) override;
  std::int64_t iota(const Form& form, Elaborator& elaborator);
  Term substitution(const Form& form, Elaborator& elaborator);
  Term unfold(const Form& form, Elaborator& elaborator);
  Term nth(const Form& form, Elaborator& elaborator);
  std::int64_t count(const Form& form, Elaborator& elaborator);
  std::int64_t constant_integer(const Form& form, Elaborator& elaborator);
  std::optional<Term> constant(Term term);
  Captured subject_of(const Form& form, Elaborator* elaborator);
  int slot_named(const Form& form) const;

  Program& program_;
  Graph& graph_;
  RewriteContext context_;
  Matcher matcher_;
  const Match& match_;
  Firing firing_;
  bool fatal_ = false;    // the Error in flight is a limit that was passed, and no mere refusal
  bool placing_ = false;  // building the right side, rather than a guard
  SmallVector<std::pair<Term, Term>> once_only_;  // lets for the operands that the right side repeats
  Map<const Function*, bool> leads_back_;
};

}  // namespace rewrite
