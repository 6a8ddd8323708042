#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir/function.hpp"

namespace rewrite {

// A def whose result is polynomials in its parameters, written out with no loop, branch or call left.
struct ConstraintSystem {
  struct Constraint {
    std::int64_t degree = 0;  // as it is written, so terms that cancel still count; up to 2^60
    Position position;
  };

  const Function* function = nullptr;
  std::vector<Constraint> constraints;  // the Felts of the result, in order
  std::int64_t multiplications = 0;     // work that a `let` shares counts once
  std::int64_t by_constants = 0;        // those of them that have a constant operand

  std::int64_t degree() const;
};

// Whether a value of this type is a Felt or holds one.
bool holds_felt(Type type);

// Nothing if the def is not such a system.
std::optional<ConstraintSystem> measure_constraints(const Function& function);

// Throws an Error for the constraints whose degree is higher.
void require_degree(Slice<ConstraintSystem> systems, std::int64_t most);

// For people: a line of totals, and then the degrees.
std::string to_string(const ConstraintSystem& system);

}  // namespace rewrite
