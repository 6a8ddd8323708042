#pragma once

#include <vector>

#include "front/rule.hpp"

namespace rewrite {

// That two terms are equal: a chain of terms, each made from the one before by one rule at one place.
struct ProofChain {
  struct Step {
    const Rule* rule;
    bool is_reversed;  // it goes from the rule's right side to its left
    Term term;
  };

  Term start;  // null if the chain is too large to write out
  std::vector<Step> steps;
};

}  // namespace rewrite
