#pragma once

#include <functional>

#include "front/program.hpp"
#include "testing/verdict.hpp"

namespace rewrite {

// Whether it declares a `[fwd f]` or a `[rev f]`.
bool is_derivative(const Declaration& declaration);

// Runs the phase `derive` on functions that are about to be interpreted.
using Deriving = std::function<void(const std::vector<Function*>&)>;

// Compares a declared derivative with finite differences of its function, and with the other direction if
// that is declared too, on made-up inputs.
Verdict check_derivative(Program& program, const Declaration& derivative, std::uint64_t seed,
                         std::int64_t inputs, const Deriving& derive);

}  // namespace rewrite
