#pragma once

#include "egraph/saturate.hpp"

namespace rewrite {

// What became of a claim that two terms are equal.
struct Decision {
  bool is_proved = false;
  SaturationReport report;
  ProofChain proof;              // if it is proved, and the options want proofs
  std::array<Term, 2> cheapest;  // of each side, if it is not
};

// Saturates the bodies of two Lambdas together until they meet. They have the same parameters. `at` is for
// errors.
Decision decide(Program& program, const RuleSet& rules, Term one, Term other, Position at,
                SaturationOptions options, const RewriteContext& context);

}  // namespace rewrite
