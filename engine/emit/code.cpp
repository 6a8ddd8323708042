#include "emit/code.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rewrite::emitter {

Code compose(std::string text, Slice<Code> parts, Precedence precedence) {
  Code code{std::move(text), precedence};
  for (const Code& part : parts) {
    code.traps |= part.traps;
    code.reads |= part.reads;
    code.moves |= part.moves;
    code.depth = std::max(code.depth, part.depth + 1);
  }
  return code;
}

Code exactly(Code code) { return code.is_int ? compose(fmt::format("Int{{{}}}", code.text), {code}) : code; }

Code prefix(std::string_view symbol, const Code& operand) {
  return compose(fmt::format("{}{}", symbol, exactly(operand).at_most(Precedence::Primary)), {operand},
                 Precedence::Unary);
}

Code infix(const Code& left, std::string_view symbol, const Code& right, Precedence precedence) {
  const auto tighter = static_cast<Precedence>(static_cast<int>(precedence) - 1);
  Precedence loosest_left = precedence <= Precedence::Sum ? precedence : tighter;
  Precedence loosest_right = tighter;
  if (precedence == Precedence::Loosest) loosest_left = loosest_right = Precedence::Unary;
  if (precedence == Precedence::Comparison && left.text.starts_with('!')) loosest_left = Precedence::Primary;

  const std::string first = (right.is_int ? exactly(left) : left).at_most(loosest_left);
  Code code = compose(fmt::format("{} {} {}", first, symbol, right.at_most(loosest_right)), {left, right},
                      precedence);
  if (precedence <= Precedence::Sum) code.left_size = first.size();
  return code;
}

Code call(std::string_view function, Slice<Code> operands) {
  Code code = compose(fmt::format("{}({})", function, listed(operands)), operands);
  code.is_call = true;
  return code;
}

std::string listed(Slice<Code> codes) {
  std::string text;
  for (const Code& code : codes) text += (text.empty() ? "" : ", ") + code.text;
  return text;
}

std::string assignment(const std::string& variable, const Code& value) {
  const std::size_t split = value.left_size;
  if (split != variable.size() || !value.text.starts_with(variable))
    return fmt::format("{} = {};", variable, value.text);
  const std::string_view symbol = std::string_view(value.text).substr(split + 1, 1);
  const std::string_view right = std::string_view(value.text).substr(split + 3);
  if (right == "1" && (symbol == "+" || symbol == "-")) return fmt::format("{0}{0}{1};", symbol, variable);
  return fmt::format("{} {}= {};", variable, symbol, right);
}

}  // namespace rewrite::emitter
