#pragma once

#include "counterexample/catalogue.hpp"
#include "counterexample/values.hpp"

namespace rewrite {

// The term after a mere trap, which the engine does not protect as it does a user's assert.
Term trapping_unless(Program& program, Term condition, Term term);
Term printing(Program& program, Term printed, Term term);

// Makes terms of any type: constants, computations, functions and stages.
class ExpressionGenerator {
 public:
  ExpressionGenerator(Program& program, Catalogue& catalogue, Choices& choices, const Palette& palette)
      : program_(program),
        graph_(program.graph),
        catalogue_(catalogue),
        choices_(choices),
        values_(choices, palette) {}

  // Each throws an Error for a type that nothing can be made of, such as a label on its own.
  Term constant(Type type);
  Term expression(Type type, int depth = 2);
  // The term with a trap or an effect before it, where those are allowed.
  Term with_hazard(Term term);
  // Another term of the same type, which may use these variables.
  Term in_place_of(Term term, Slice<Term> variables);

  bool may_trap = false;
  bool may_print = false;

 private:
  Term function(Type type, int depth);
  Term step(Type type, Terms labels, Term state);
  Term jumps(Type type, Slice<Term> labels, Term next, int depth);
  Term stage(Type type, int depth);
  Term leaf(Type type);
  Term compound(Type type, int depth);
  Term tensor(Type type, int depth);

  Term converted(Term term, Type type);
  void offer(Term term);

  Program& program_;
  Graph& graph_;
  Catalogue& catalogue_;
  Choices& choices_;
  ValueGenerator values_;
  Terms in_scope_;  // the parameters of the enclosing functions, and their parts
};

}  // namespace rewrite
