#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/containers.hpp"
#include "support/slice.hpp"

namespace rewrite::backend {

// Coarser than C++'s, so that whatever a compiler would warn of is in parentheses.
enum class Precedence : std::uint8_t { Primary, Unary, Product, Sum, Comparison, Logic, Loosest };

// The text of a C++ expression.
struct Code {
  std::string text;
  Precedence precedence = Precedence::Primary;
  bool is_int = false;  // its type may be `int`, not Int

  std::string at_most(Precedence loosest) const { return precedence <= loosest ? text : "(" + text + ")"; }
};
using Codes = SmallVector<Code, 3>;

// With the type Int, if it might have been `int`.
Code exactly(const Code& code);
Code prefix(std::string_view symbol, const Code& operand);
Code infix(const Code& left, std::string_view symbol, const Code& right, Precedence precedence);
Code call(std::string_view function, Slice<Code> operands);
Code method(const Code& object, std::string_view name, Slice<Code> operands);
// "type{a, b, c}"
Code braced(std::string_view type, Slice<Code> operands);

}  // namespace rewrite::backend
