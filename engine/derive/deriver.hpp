#pragma once

#include "derive/callees.hpp"
#include "derive/specialiser.hpp"

namespace rewrite::derive {

// Replaces each call of `grad`, `jvp` and the like by ordinary code. The innermost goes first, so a
// derivative never sees another one, and cannot take the other's changes for its own.
class Deriver {
 public:
  Deriver(Program& program, const Callees::Preparation& prepare);

  // In the bodies of the functions, and of all that they reach.
  void derive(Slice<Function*> roots);
  // The same for a closed expression.
  Term derived(Term expression);
  // Whether a rule has put something into the function's body that derive() has not seen.
  bool is_behind(const Function& function) const;

 private:
  void answer_in(Function& function);
  Term answered(Term term);
  Term with_answers(Term term);
  Term answer(Term request);
  Term on_data_alone(Term lambda, Term& point);
  void refresh_traits(Slice<Function*> roots);

  Writer writer_;
  Callees forward_;
  Callees reverse_;
  Specialiser specialiser_;
  Map<const Function*, Term> settled_;  // the body as it was left; null while it is being worked on
};

}  // namespace rewrite::derive
