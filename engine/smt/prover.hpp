#pragma once

#include <optional>
#include <vector>

#include "eval/value.hpp"
#include "front/program.hpp"
#include "smt/solver.hpp"

namespace rewrite {

struct Proof {
  enum class Outcome : std::uint8_t { Proved, Refuted, Open };

  Outcome outcome = Outcome::Open;
  std::vector<Value> witness;  // of a refutation, by slot; the interpreter has yet to confirm it
  std::string obstacle;        // why it is open
};

// Each way to give the rule's type variables a member of their typesets. There are none unless the rule is
// exact, and all its variables are then single numbers or Bools.
std::vector<TypeBindings> scalar_instances(const Rule& rule);

// Asks Z3 for values at which the guard holds, the left side gives a value, and the right side does not
// give the same.
class Prover {
 public:
  // `effort` is in Z3's units of work, which unlike seconds give the same answer on every run.
  Prover(Program& program, std::int64_t effort) : program_(program), effort_(effort) {}

  Proof prove(const Rule& rule, const TypeBindings& types);
  // Whether a proof was wanted, and Z3 was not there.
  bool missed_solver() const { return solver_ && *solver_ == nullptr; }

 private:
  Proof solve(const std::string& problem, Slice<Term> variables, const std::vector<std::string>& names);

  Program& program_;
  std::int64_t effort_;
  std::optional<std::unique_ptr<Solver>> solver_;
};

}  // namespace rewrite
