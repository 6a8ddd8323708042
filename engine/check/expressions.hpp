#pragma once

#include "check/catalogue.hpp"
#include "check/values.hpp"

namespace rewrite {

// Makes closed terms of any type: constants, computations, functions and stages.
class ExpressionGenerator {
 public:
  ExpressionGenerator(Program& program, Catalogue& catalogue, Choices& choices, const Palette& palette)
      : program_(program),
        graph_(program.graph),
        catalogue_(catalogue),
        choices_(choices),
        values_(choices, palette) {}

  // Each throws an Error for a type that nothing can be made of, such as that of a label.
  Term constant(Type type);
  Term expression(Type type, int depth = 2);

  bool may_trap = false;
  bool may_print = false;

 private:
  Term function(Type type, int depth);
  Term stage(Type type, int depth);
  Term leaf(Type type);
  Term compound(Type type, int depth);
  Term tensor(Type type, int depth);
  Term hazard(Type type, int depth);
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
