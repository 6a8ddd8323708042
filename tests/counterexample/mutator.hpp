#pragma once

#include <deque>
#include <string>
#include <vector>

#include "syntax/form.hpp"

namespace rewrite::testing {

// The text of a rule with one thing changed.
struct Mutant {
  Form form;
  std::string damage;  // says what, as in "swap n, k in min"
};

// Makes every variant of a rule with two neighbouring operands of its right side swapped, one constant
// changed, or one condition of its guard dropped. It leaves alone what cannot alter a result: the operands of
// a commutative function, and the conditions that only weigh the cost.
class Mutator {
 public:
  // The forms live as long as the Mutator.
  std::vector<Mutant> mutants(const Form& rule);

 private:
  Form replaced(Form list, std::size_t index, const Form& item);
  std::vector<Mutant> damaged(const Form& form, bool swaps);
  std::vector<Mutant> weakened(const Form& guard);

  std::deque<std::vector<Form>> lists_;
};

}  // namespace rewrite::testing
