#pragma once

#include <functional>
#include <string>

#include "eval/interpreter.hpp"
#include "front/program.hpp"

namespace rewrite {

// How one run ended.
struct Behaviour {
  enum class End : std::uint8_t { Value, Trap, NoMeaning, TooLong };

  End end = End::Value;
  Value value;
  std::string printed;
  std::string message;  // of a trap, or of a call that has no meaning
};

// Runs closed Lambdas in the interpreter, each for at most so many steps.
class Testbed {
 public:
  Testbed(const Program& program, std::int64_t steps);

  Behaviour run(Term lambda, Slice<Value> inputs);

 private:
  std::string printed_;
  Interpreter interpreter_;
  Map<Term, Value> closures_;
};

// "gives 3", "traps: division by zero" ...
std::string describe(Program& program, const Behaviour& behaviour, Type type);

}  // namespace rewrite
