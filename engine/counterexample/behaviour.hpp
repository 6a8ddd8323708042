#pragma once

#include <string>
#include <vector>

#include "eval/interpreter.hpp"
#include "front/program.hpp"

namespace rewrite {

// A call of an edef marked :effect, or all that is printed between two of those.
struct Effect {
  Symbol callee;  // none for printing
  std::string text;

  bool operator==(const Effect&) const = default;
};

// How one run ended.
struct Behaviour {
  enum class End : std::uint8_t { Value, Trap, NoMeaning, TooLong };

  End end = End::Value;
  Value value;
  std::vector<Effect> effects;
  std::string message;  // of a trap, or of a call that has no meaning
  // It went on past an effect that has no meaning, with a dummy for the result. Only the calls can be
  // trusted.
  bool is_guessed = false;
};

// Whether the first run did no more than the second, and in the same order.
bool is_prefix(Slice<Effect> first, Slice<Effect> second);

// Runs closed Lambdas in the interpreter, each for at most so many steps.
class Testbed {
 public:
  // With `may_unfold`, an edef that has no `:cpp` has only the effects of its `:means`.
  Testbed(const Program& program, std::int64_t steps, bool may_unfold);

  Behaviour run(Term lambda, Slice<Value> inputs);

 private:
  void print(std::string_view text);
  Value call(const Function& function, Slice<Value> operands);

  bool may_unfold_;
  Behaviour current_;
  Interpreter interpreter_;
  Map<Term, Value> closures_;
};

// As an expression, with the middle of a long one left out.
std::string describe(Program& program, const Value& value, Type type);
// "gives 3", "traps: division by zero" ...
std::string describe(Program& program, const Behaviour& behaviour, Type type);

}  // namespace rewrite
