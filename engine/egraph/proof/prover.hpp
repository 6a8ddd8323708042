#pragma once

#include "egraph/proof/replay.hpp"
#include "egraph/proof_chain.hpp"

namespace rewrite::egraph {

// Reads proofs out of an e-graph that has kept a ledger, and has stopped changing.
class ChainProver {
 public:
  // A run does a fixed amount of work to shorten its `proofs`, and some more for each node of its e-graphs.
  // This e-graph is asked for `own` of them.
  ChainProver(const TermGraph& source, const Ledger& ledger, std::size_t proofs, std::size_t own);

  // The two must be of one class.
  ProofChain prove(Specimens::Id from, Specimens::Id to, Slice<Term> parameters);

 private:
  const TermGraph& source_;
  Trees trees_;
  Replay replay_;
  std::vector<Lemma> plain_laws_;
  std::int64_t shortening_work_;
};

}  // namespace rewrite::egraph
