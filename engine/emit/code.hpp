#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/containers.hpp"
#include "support/slice.hpp"

namespace rewrite::emitter {

// Coarser than C++'s, so that whatever a compiler would warn of is in parentheses.
enum class Precedence : std::uint8_t { Primary, Unary, Product, Sum, Comparison, Logic, Loosest };

// A C++ expression that has not been placed in a statement yet.
struct Code {
  std::string text;
  Precedence precedence = Precedence::Primary;
  bool traps = false;     // or has an effect: it must run, and in its turn
  bool reads = false;     // a variable that later code may move or empty
  bool moves = false;     // from a variable
  bool is_int = false;    // its type may be `int`, not Int
  bool is_call = false;   // so it can stand as a statement
  bool is_fresh = false;  // `variable` was declared just to hold it
  int depth = 0;
  std::string variable;       // if it is all of a variable that nothing else needs
  std::string opposite;       // of a condition, if there is a neater one than `!(...)`
  std::size_t left_size = 0;  // of a binary operator: where its left operand ends

  std::string at_most(Precedence loosest) const { return precedence <= loosest ? text : "(" + text + ")"; }
  std::string negated() const { return opposite.empty() ? "!" + at_most(Precedence::Primary) : opposite; }
};
using Codes = SmallVector<Code, 3>;

// An expression with the given parts, whose properties it takes on.
Code compose(std::string text, Slice<Code> parts, Precedence precedence = Precedence::Primary);
// With the type Int, if it might have been `int`.
Code exactly(Code code);
Code prefix(std::string_view symbol, const Code& operand);
Code infix(const Code& left, std::string_view symbol, const Code& right, Precedence precedence);
Code call(std::string_view function, Slice<Code> operands);
// "a, b, c"
std::string listed(Slice<Code> codes);
// The statement `variable = value;`, or `variable += ...;` and the like.
std::string assignment(const std::string& variable, const Code& value);

}  // namespace rewrite::emitter
