#pragma once

#include "run.hpp"
#include "scope.hpp"

namespace rewrite::reference {

// Evaluates forms strictly, from left to right. A label is a function that gives a Jump, and since jumps
// stand only in tail position, that comes back to its loop as any value would.
class Evaluator {
 public:
  Evaluator(const Declarations& declarations, Run& run) : declarations_(declarations), run_(run) {}

  // Of the most specific declaration that takes the argument, or else of the library's function.
  Datum call(std::string_view name, const Datum& argument);

 private:
  using Special = Datum (Evaluator::*)(const Form&, const Scope&);

  static Special special_form(std::string_view name);
  bool names_function(const Form& head, const Scope& scope) const;

  Datum evaluate(const Form& form, const Scope& scope);
  Data evaluate_all(Forms forms, const Scope& scope);
  Datum function_at(const Form& head, const Scope& scope);
  Datum choose(const Datum& condition, const Run::Computation& then, const Run::Computation& otherwise);
  Datum first_clause(Forms clauses, const Scope& scope);
  Datum repeat(Forms variables, const Scope& scope, std::int64_t label,
               const std::function<Datum(const Scope&)>& body);

  Datum if_form(const Form& form, const Scope& scope);
  Datum cond_form(const Form& form, const Scope& scope);
  Datum assert_form(const Form& form, const Scope& scope);
  Datum let_form(const Form& form, const Scope& scope);
  Datum lam_form(const Form& form, const Scope& scope);
  Datum tuple_form(const Form& form, const Scope& scope);
  Datum type_form(const Form& form, const Scope& scope);
  Datum loop_form(const Form& form, const Scope& scope);
  Datum while_form(const Form& form, const Scope& scope);
  Datum jump_form(const Form& form, const Scope& scope);
  Datum thread_form(const Form& form, const Scope& scope);
  Datum vector_form(const Form& form, const Scope& scope);

  // A stage as a function on vectors. The scope has its parameters.
  Datum run_stage(const Form& stage, const Scope& scope, const Datum& input);
  Datum run_steps(const Form& stage, Scope scope, const Datum& input, Data& output);

  const Declarations& declarations_;
  Run& run_;
  std::int64_t labels_ = 0;
};

}  // namespace rewrite::reference
