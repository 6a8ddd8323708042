#pragma once

#include <string>
#include <vector>

#include "counterexample/behaviour.hpp"
#include "counterexample/checks.hpp"

namespace rewrite {

// Two Lambdas with the same argument, of which the second is meant to stand in for the first.
struct Change {
  Term before;
  Term after;
  Primitives own_checks;  // those of the rule's left side, unless its operands may have them too
};

struct Comparison {
  enum class Outcome : std::uint8_t {
    Agree,
    Inconclusive,
    OtherValue,
    OtherEffects,
    AddsTrap,
    LosesTrap,
    LosesCheck,
    LosesAssert,
    DelaysAssert,
    MakesNaN,
    NeverEnds
  };

  Outcome outcome = Outcome::Inconclusive;
  std::vector<Value> inputs;
  Behaviour before;
  Behaviour after;

  bool is_wrong() const { return outcome > Outcome::Inconclusive; }
};

// Runs both sides of a change in the interpreter, and holds them to the optimiser's promises.
class Comparer {
 public:
  struct Options {
    std::int64_t steps = 4000;
    bool keeps_traps = true;  // whether to insist on the failed checks that must survive
    bool may_unfold = false;  // see Testbed
  };

  Comparer(Program& program, const Palette& palette, const Options& options);

  Comparison compare(const Change& change, std::vector<Value> inputs);
  // On inputs that are made of the choices.
  Comparison compare(const Change& change, Choices& choices);
  // The same on the simplest inputs that are still wrong.
  Comparison compare_shrunk(const Change& change, Tape& inputs);
  // If only the second side ran out of steps, and on small numbers, gives it a great many more and judges
  // again.
  void wait_for_end(const Change& change, Comparison& comparison);

 private:
  Comparison::Outcome judge(const Change& change, const Comparison& comparison);
  Comparison::Outcome judge_trap(const Change& change, const Comparison& comparison);
  bool depends_on_failed_check(Term lambda, Slice<Value> inputs);
  bool agree(const Value& first, const Value& second) const;

  Program& program_;
  const Palette& palette_;
  bool keeps_traps_;
  Testbed testbed_;
  Testbed patient_testbed_;
  Map<Term, std::vector<Term>> lenient_;
  Map<Term, Term> marked_;
};

// Whether values of one type differ by no more than rounding.
bool is_close(const Value& first, const Value& second, bool single_precision);

// "it changes the result", "it adds a trap" ...
std::string_view spelling(Comparison::Outcome outcome);
// A line "  x = 3" for each parameter.
std::string describe_inputs(Program& program, Term lambda, Slice<Value> inputs);

}  // namespace rewrite
