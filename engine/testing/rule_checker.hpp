#pragma once

#include "counterexample/search.hpp"
#include "smt/prover.hpp"
#include "testing/verdict.hpp"

namespace rewrite {

struct CheckEffort {
  std::uint64_t seed = 0;
  std::int64_t inputs = 0;
  std::int64_t solver = 0;  // see Prover; 0 leaves it out
};

// Decides whether a rule is right: by a search for counterexamples and, where it can, by a proof.
class RuleChecker {
 public:
  RuleChecker(Program& program, const CheckEffort& effort)
      : program_(program), effort_(effort), catalogue_(program), prover_(program, effort.solver) {}

  // A `cost` claims nothing, nor does an `infer` of a fact without `:holds`.
  bool has_claim(const Rule& rule) const;
  // The examples are firings of the rule, which reach what no made-up term does.
  Verdict check(const Rule& rule, Slice<Change> examples);
  const std::string& missing_solver() const { return prover_.missing_solver(); }

 private:
  struct Proofs {
    std::optional<Counterexample> counterexample;
    bool is_complete = false;
    std::string remark;
  };

  Verdict judge(const Rule& rule, Slice<Change> examples);
  Proof::Outcome never_applies(const Rule& rule);
  Proofs prove(const Rule& rule, Search& search);

  Program& program_;
  CheckEffort effort_;
  Catalogue catalogue_;
  Prover prover_;
};

}  // namespace rewrite
