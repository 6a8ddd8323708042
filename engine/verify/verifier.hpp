#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "counterexample/catalogue.hpp"
#include "pipeline/phase_observer.hpp"

namespace rewrite {

// `--verify`: checks each function after each phase, and runs it against what it was before. A difference
// is thrown as an Error that names the rule.
class Verifier : public PhaseObserver {
 public:
  // `kept` gives Plan::kept, with which a phase is replayed.
  Verifier(Program& program, bool fast_math, std::function<Set<Symbol>()> kept,
           std::vector<Problem>& warnings)
      : program_(program),
        fast_math_(fast_math),
        kept_(std::move(kept)),
        warnings_(warnings),
        catalogue_(program) {}

  void entering(const Step& step, const Function* function) override;
  void left(const Step& step, const Function* function, Term before) override;

 private:
  // Says what is wrong with a later version of the function, or "".
  using Test = std::function<std::string(Term after)>;

  void verify(const Step& step, const Function& function, Term before);
  [[noreturn]] void blame(const Step& step, const Function& function, Term before, const Test& test);

  Program& program_;
  bool fast_math_;
  std::function<Set<Symbol>()> kept_;
  std::vector<Problem>& warnings_;
  Catalogue catalogue_;
  std::vector<Term> bodies_;  // of all the definitions, before a step that takes them together
  Set<const Function*> seen_;
};

}  // namespace rewrite
