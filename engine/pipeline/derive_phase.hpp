#pragma once

#include <memory>

#include "pipeline/optimiser.hpp"

namespace rewrite {

namespace derive {
class Deriver;
}

// The library's folder for derivatives, and the pipeline in it that a function goes through before it is
// differentiated.
constexpr std::string_view derivatives_folder = "derivatives";
constexpr std::string_view preparation_file = "prepare.toml";

// The phase `derive`. It runs ahead of every pipeline, at -O0 too, and no option changes what it does.
class DerivePhase {
 public:
  DerivePhase(Program& program, const Pipeline& preparation, Observers& observers);
  ~DerivePhase();
  DerivePhase(const DerivePhase&) = delete;
  DerivePhase& operator=(const DerivePhase&) = delete;

  void run(const std::vector<Function*>& roots);
  Term run(Term expression);
  // For a function into which a rule may have put a derivative.
  void catch_up(Function& function);

 private:
  Term prepare(Term lambda, const Set<Symbol>& kept, bool is_exact);

  Observers& observers_;
  Step step_;
  Optimiser preparer_;
  std::unique_ptr<derive::Deriver> deriver_;
};

}  // namespace rewrite
