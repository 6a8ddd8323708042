#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "eval/trap.hpp"
#include "eval/value.hpp"
#include "ir/function.hpp"
#include "support/error.hpp"

namespace rewrite {

namespace eval {
class Machine;
}
class Program;

// Is shown the values that flow through a run.
class ValueObserver {
 public:
  virtual ~ValueObserver() = default;
  // `tap` is a call of the primitive.
  virtual void tapped(Term /*tap*/, Symbol /*label*/, const Value& /*value*/) {}
  // A call or a step of a stage begins, and ends. What a trap interrupts is never left. Nothing is reported
  // of the primitives on scalars, of `index` or of `size`.
  virtual void entered(Term /*call_or_stage*/) {}
  virtual void left() {}
  // An element has come out of a stage or a `build`, or a consumer has given its result.
  virtual void passed(Term /*stage*/, const Value& /*value*/) {}
  // A call has returned, or a stage has been given its first state.
  virtual void returned(Term /*call*/, const Value& /*result*/) {}
};

struct InterpreterOptions {
  // Takes what `print` writes. Without it, that is thrown away.
  std::function<void(std::string_view)> output;
  // How many calls, iterations and tensor elements each run may take.
  std::optional<std::int64_t> steps;
  ValueObserver* observer = nullptr;
  // Whether the observer sees only the elements that a fused loop would ask for; see Note [Junctions].
  bool pulls_inputs = false;
  // Whether a Trap lists its calls. In an optimised program most of them would be missing.
  bool traces_calls = false;
  // Is told of each call of an edef marked :effect, before it runs. It gives the result of one that has no
  // meaning.
  std::function<Value(const Function&, Slice<Value> operands)> effect;
};

// A run has used up InterpreterOptions::steps.
class OutOfSteps : public std::exception {};

// A run has called an `edef` without `:means`.
class NoMeaning : public Error {
 public:
  using Error::Error;
};

// Runs terms as they stand: strictly, from left to right, with `:means` and stages read directly. It uses
// nothing of the optimiser, so it is the reference that the optimiser is judged by.
//
// A run throws a Trap, OutOfSteps, NoMeaning, or an Error past --max-call-depth; the Interpreter stays
// usable. It reads a function's body at the first call, and a function value lives only as long as it does.
class Interpreter {
 public:
  explicit Interpreter(const Program& program, InterpreterOptions options = {});
  ~Interpreter();
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  // The operands are the parameters one by one, or their tuple.
  Value call(const Function& function, Slice<Value> operands);
  // The same for the value of a Lambda.
  Value apply(const Value& function, Slice<Value> operands);
  // The term must be closed.
  Value evaluate(Term term);

 private:
  std::unique_ptr<eval::Machine> machine_;
};

}  // namespace rewrite
