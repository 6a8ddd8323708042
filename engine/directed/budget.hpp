#pragma once

#include <cstdint>
#include <vector>

#include "front/program.hpp"

namespace rewrite {

// Counts the work of rewriting one definition, and stops rules that do not stop themselves.
class Budget {
 public:
  Budget(const Program& program, Term lambda, const Function* function);

  // Throws an Error that names the rules of the latest steps, once the budget is used up.
  void spend(const Rule& rule, Term rewritten);
  // A walk over the whole definition may give only one step, so it counts too.
  void spend_on_walk(Term lambda);
  std::int64_t steps() const { return steps_; }

 private:
  [[noreturn]] void give_up() const;

  const Graph& graph_;
  const Function* function_;
  Position position_;
  std::int64_t steps_ = 0;
  std::int64_t most_steps_;
  std::int64_t most_nodes_;  // one step can copy a large term, so steps alone bound neither time nor memory
  std::vector<std::pair<const Rule*, Term>> latest_;
};

}  // namespace rewrite
