#pragma once

#include "front/program.hpp"

namespace rewrite {

// Copies functions and terms into a program from its twin: another Program that has read the same files.
class Transplanter {
 public:
  Transplanter(const Program& twin, Program& program);

  // The program's own instance of the twin's function.
  Function& counterpart(const Function& function);
  // The term must be closed.
  Term copy(Term term);

 private:
  Program& program_;
  Map<const Declaration*, const Declaration*> declarations_;
  Map<const Function*, Function*> functions_;
  Map<VariableId, Term> variables_;
};

}  // namespace rewrite
