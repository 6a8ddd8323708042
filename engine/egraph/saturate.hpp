#pragma once

#include <functional>
#include <vector>

#include "egraph/proof_chain.hpp"
#include "egraph/report.hpp"
#include "egraph/snapshot.hpp"
#include "front/function_table.hpp"
#include "front/program.hpp"
#include "match/rule_set.hpp"
#include "rule/observer.hpp"

namespace rewrite {

struct SaturationOptions {
  std::int64_t iterations = 30;
  // How large the e-graph may grow. It always holds the input, however large that is.
  std::int64_t nodes = 100'000;
  // Whether a rule with very many matches sits out some iterations, so that the others get their turn.
  bool backoff = true;
  // Whether the two sides of a rule count as equal even if they trap differently. See Note [Traps].
  bool ignores_traps = false;
  // These come before a function's own `:cost`.
  CostTable costs;
  // If set, extraction leaves as few nodes that fail this as it can, whatever the cost.
  std::function<bool(Term)> is_legal;
  // Called after each iteration, if set. The report's `stop` means nothing yet.
  std::function<void(const SaturationReport&)> progress;
  // If set, the e-graph is added to it as it stood at the end.
  EGraphSnapshot* snapshot = nullptr;
  // If set, a Lambda to look for among those that turn out equal to the first input.
  Term sought;
  // How many terms to extract for each input.
  std::size_t best = 1;
  // What the search for the optimum may do in all, beyond a little for each input. See Note [Exact
  // selection].
  std::int64_t extraction_work = 0;
  // How many proofs the whole run is to give, which share the work of shortening. With none, nothing is
  // recorded.
  std::size_t proofs = 0;
};

// A Lambda to optimise, and the definition that it is the body of, if any.
struct SaturationInput {
  Term lambda;
  const Function* function = nullptr;
  Position position;  // for errors, if it has no function
};

struct SaturationResult {
  std::vector<Term> lambdas;  // the cheapest found for each input: the input itself unless it was beaten
  SaturationReport report;
  bool holds_sought = false;

  struct Details {
    std::vector<Term> runners_up;  // the cheapest first
    Extraction extraction = Extraction::Optimal;
    ProofChain proof;
  };
  std::vector<Details> details;  // for each input
};

// Puts all the inputs into one e-graph, adds each match of a `rule` or an `equiv` as an equality, and
// extracts. The inputs' `function` stands in for that of the context.
SaturationResult saturate(Program& program, const RuleSet& rules, Slice<SaturationInput> inputs,
                          const SaturationOptions& options, const RewriteContext& context);

}  // namespace rewrite
