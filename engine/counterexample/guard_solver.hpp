#pragma once

#include <optional>
#include <vector>

#include "counterexample/behaviour.hpp"
#include "counterexample/values.hpp"

namespace rewrite {

// Finds values of a rule's variables at which its guard holds. Chance alone seldom meets several conditions
// at once, such as sizes that agree.
class GuardSolver {
 public:
  GuardSolver(Program& program, const Rule& rule, const Palette& palette);

  bool has_conditions() const { return !guards_.empty(); }
  // By slot, for the variables that the conditions read. Choices that are left to chance are steered towards
  // values that satisfy them all, and only the last try is recorded.
  std::vector<std::optional<Value>> values(const TypeBindings& types, Choices& choices);

 private:
  struct Problem {
    std::vector<std::size_t> slots;
    Terms variables;   // of those slots
    Terms conditions;  // Lambdas over the variables
  };
  struct Try {
    std::vector<Value> values;
    std::vector<Tape> tapes;  // of the generator's own choice, and then of each value
  };

  const Problem& problem_at(const TypeBindings& types);
  Try draw(const Problem& problem, Choices& choices, Slice<Tape> kept = {}) const;
  Tape solve(const Problem& problem, std::mt19937_64& random);

  Program& program_;
  const Rule& rule_;
  const Palette& palette_;
  std::vector<const Guard*> guards_;
  Map<Type, Problem> problems_;  // by the tuple of the variables' types
  Testbed testbed_;
};

// The conjuncts of a guard that speak only of values, and not of the shapes of terms.
std::vector<const Guard*> conditions_on_values(const Rule& rule);

}  // namespace rewrite
