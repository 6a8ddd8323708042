#pragma once

#include "eval/frame.hpp"
#include "eval/interpreter.hpp"
#include "eval/primitives.hpp"
#include "support/containers.hpp"

namespace rewrite::eval {

// Runs Code. Loops and jumps stay inside one `execute`; only a call takes stack.
class Machine {
 public:
  // A jump to a label outside the running function. Frames return until one finds the label to be its own.
  struct Escape {
    const void* label = nullptr;
    SmallVector<Value> operands;
  };

  Machine(const Program& program, InterpreterOptions options);

  // One run of the Interpreter, with a full budget.
  Value run(const std::function<Value()>& work);

  Value call(const Function& function, Slice<Value> operands);
  Value evaluate(Term term);
  // The frame has its parameters. `at` is the position of the call, if it has one.
  Value enter(Frame& frame, Position at = {});

  Escape& escape() { return escape_; }
  ValueObserver* observer() const { return options_.observer; }

 private:
  Value execute(Frame& frame);
  Value operate(const Instruction& instruction, Frame& frame);
  Value call_observed(const Instruction& instruction, Frame& frame);
  Value call_function(const Instruction& instruction, Frame& frame);
  Value call_primitive(const Instruction& instruction, Frame& frame);
  [[noreturn]] static void fail_no_meaning(const Function& function, Position at);
  Value enter_call(Frame& frame, Term call);
  Value call_value(const Instruction& instruction, Frame& frame);
  Value call_stream(Term stream, Value stages);
  Value build(const Value& size, const Value& element, Term call);
  void print(Slice<Value> operands) const;
  const Instruction* land(Frame& frame);
  bool recall(Memo& memo, Value& to);
  void remember(Memo& memo, const Value& value) const;

  const Code& code_of(Term lambda);
  std::unique_ptr<Code> translate(Slice<Term> parameters, Term body) const;
  Position locate(Position at) const { return at ? at : nearest_call_; }
  Site site_of(Term call) const { return {locate(call.position()), single_precision_}; }
  void spend_step() {
    if (--steps_left_ < 0) throw OutOfSteps();
  }

  InterpreterOptions options_;
  bool single_precision_;
  std::int64_t most_depth_;
  Map<Term, std::unique_ptr<Code>> functions_;
  Map<Term, std::unique_ptr<Code>> expressions_;

  std::int64_t steps_left_ = 0;
  std::int64_t depth_ = 0;
  Position nearest_call_;
  std::vector<Term> calls_;  // that are under way, if they are traced
  Escape escape_;
};

}  // namespace rewrite::eval
