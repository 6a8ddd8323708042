#pragma once

#include <optional>
#include <vector>

#include "counterexample/search.hpp"
#include "smt/solver.hpp"

namespace rewrite {

struct Proof {
  enum class Outcome : std::uint8_t { Proved, Refuted, Open };

  Outcome outcome = Outcome::Open;
  std::vector<ScalarOperand> witness;  // of a refutation, by slot; the interpreter has yet to confirm it
  std::string obstacle;                // why it is open
};

// Each way to give the rule's type variables a member of their typesets, or none if they are too many. A
// variable that may be any type is left open.
std::vector<TypeBindings> typeset_instances(const Rule& rule);

// The bindings with Integer for each type that is open, if the rule is exact and all its variables are then
// single numbers or Bools.
std::optional<TypeBindings> on_scalars(const Rule& rule, TypeBindings types);

class Prover {
 public:
  // `effort` is in Z3's units of work, which unlike seconds give the same answer on every run.
  Prover(Program& program, std::int64_t effort) : program_(program), effort_(effort) {}

  // That wherever the guard holds, the right side gives the value of the left, with the same effects and no
  // new trap, and traps where the left fails an assert. With `hazards`, also if operands trap or print.
  Proof prove(const Rule& rule, const TypeBindings& types, bool hazards);
  // That the guard is false for all values.
  Proof::Outcome prove_never_applies(const Rule& rule, const TypeBindings& types);
  // Why a proof was wanted and Z3 could not be used, or "".
  const std::string& missing_solver() const { return missing_solver_; }

 private:
  Proof solve(const std::string& problem);

  Program& program_;
  std::int64_t effort_;
  std::optional<Solver> solver_;
  std::string missing_solver_;
};

}  // namespace rewrite
