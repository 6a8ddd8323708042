#include "emit/code.hpp"

#include <fmt/format.h>

namespace rewrite::backend {
namespace {

std::string listed(Slice<Code> codes) {
  std::string text;
  for (const Code& code : codes) text += (text.empty() ? "" : ", ") + code.text;
  return text;
}

}  // namespace

Code exactly(const Code& code) { return code.is_int ? braced("Int", {code}) : code; }

Code prefix(std::string_view symbol, const Code& operand) {
  return {fmt::format("{}{}", symbol, exactly(operand).at_most(Precedence::Primary)), Precedence::Unary};
}

Code infix(const Code& left, std::string_view symbol, const Code& right, Precedence precedence) {
  const auto tighter = static_cast<Precedence>(static_cast<int>(precedence) - 1);
  Precedence loosest_left = precedence <= Precedence::Sum ? precedence : tighter;
  Precedence loosest_right = tighter;
  if (precedence == Precedence::Loosest) loosest_left = loosest_right = Precedence::Unary;
  if (precedence == Precedence::Comparison && left.precedence == Precedence::Unary)
    loosest_left = Precedence::Primary;
  const std::string first = (right.is_int ? exactly(left) : left).at_most(loosest_left);
  return {fmt::format("{} {} {}", first, symbol, right.at_most(loosest_right)), precedence};
}

Code call(std::string_view function, Slice<Code> operands) {
  return {fmt::format("{}({})", function, listed(operands))};
}

Code method(const Code& object, std::string_view name, Slice<Code> operands) {
  return call(fmt::format("{}.{}", object.at_most(Precedence::Primary), name), operands);
}

Code braced(std::string_view type, Slice<Code> operands) {
  return {fmt::format("{}{{{}}}", type, listed(operands))};
}

}  // namespace rewrite::backend
