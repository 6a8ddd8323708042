#pragma once

#include <string>
#include <vector>

#include "egraph/proof_chain.hpp"
#include "egraph/report.hpp"
#include "print/spelling.hpp"

namespace rewrite {

// Proofs as text and as JSON, with their terms spelled as they would be in the program.
class ProofReport {
 public:
  explicit ProofReport(const Program& program);

  // Gives the chain as lines of text, each after the margin.
  std::string add_proved(std::string_view name, const ProofChain& chain, std::string_view margin);
  void add_not_proved(std::string_view name, Term start, Stop stop);

  std::string to_json() const;

 private:
  std::string spelled(Term term) const;

  Spelling spelling_;
  bool single_precision_;
  std::vector<std::string> objects_;
};

}  // namespace rewrite
