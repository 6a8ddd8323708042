#pragma once

#include <map>

#include "counterexample/instances.hpp"
#include "smt/formula.hpp"

namespace rewrite {

// The questions about one rule at one choice of types, in SMT-LIB.
class Query {
 public:
  // The constants that a model gives for one of the rule's variables.
  struct Unknown {
    Type type;
    std::string bits;
    Formula::Hazards hazards;
  };

  // With `hazards`, the variables stand for terms that may trap and, under `:effects`, print.
  Query(Program& program, const Rule& rule, const TypeBindings& types, bool hazards);

  // Can the guard hold? What cannot be expressed of it is free to.
  std::string guard_holds();
  // Can it hold where the rule breaks a promise? Throws BeyondSolver or an Error.
  std::string rule_is_wrong();

  std::vector<Unknown> unknowns;

 private:
  Term term_of(Term part);
  std::string truth(const Guard& whole);
  std::string cannot_trap(const Form& form) const;
  std::string evaluated_are_constant(const Form& form) const;

  Program& program_;
  const Rule& rule_;
  const TypeBindings& types_;
  Formula formula_;
  std::vector<Assignment> assignments_;
  std::map<std::string, std::string> open_conditions_;  // by their text
};

}  // namespace rewrite
