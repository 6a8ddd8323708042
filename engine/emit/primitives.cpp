// The primitives on scalars and optionals.
#include <algorithm>

#include "emit/writer.hpp"

namespace rewrite::emitter {
namespace {

struct Operator {
  std::string_view symbol;
  std::string_view opposite;
};

Operator comparison_operator(Primitive primitive) {
  switch (primitive) {
    case Primitive::Lt: return {"<", ">="};
    case Primitive::Lte: return {"<=", ">"};
    case Primitive::Gt: return {">", "<="};
    case Primitive::Gte: return {">=", "<"};
    case Primitive::Eq: return {"==", "!="};
    default: return {"!=", "=="};
  }
}

Code trapping(Code code) {
  code.traps = true;
  return code;
}

Code member(const Code& object, std::string_view name) {
  return compose(fmt::format("{}.{}", object.at_most(Precedence::Primary), name), {object});
}

}  // namespace

Code Writer::primitive(Term call, std::string_view hint) {
  const Primitive primitive = call.primitive();
  if (is_build(call)) return build(call, hint);
  if (primitive == Primitive::Set || primitive == Primitive::Push || primitive == Primitive::Extend)
    return update(call, hint);

  if (primitive == Primitive::And || primitive == Primitive::Or) {
    for (std::size_t i = 0; i < 2 && call.operands().size() == 2; ++i) {
      if (ranges_.decide(call[i]) == (primitive == Primitive::And)) return value(call[1 - i]);
    }
  }

  Operands wanted{unit_.convention.arguments(call)};
  if (call.type().holds_function() && primitive != Primitive::Index) fail_unresolved_function(call);
  wanted.keeps = [&](std::size_t i) { return keeps_operand(primitive, i, wanted.terms.size()); };
  const bool short_circuits =
      (primitive == Primitive::And || primitive == Primitive::Or) && !wanted.terms[1].is_total();
  wanted.settled = short_circuits || primitive == Primitive::InBounds ||
                   (primitive == Primitive::Size && !call.type().is(TypeKind::Integer));
  // `print` and `$require` take string literals as they are.
  const auto is_text = [&](Term term) {
    return (primitive == Primitive::Print || primitive == Primitive::Require) && term.is(Kind::Literal) &&
           term.type().is(TypeKind::String);
  };
  const Terms written = wanted.terms;
  std::ranges::replace_if(wanted.terms, is_text, unit_.program.graph.boolean(false));
  Codes operands = evaluate(wanted);
  for (std::size_t i = 0; i < written.size(); ++i) {
    if (is_text(written[i])) operands[i] = {cpp_string(written[i].name().text())};
  }

  switch (primitive) {
    case Primitive::Add:
    case Primitive::Sub:
    case Primitive::Mul:
    case Primitive::Neg: return arithmetic(call, operands);
    case Primitive::Div:
    case Primitive::Mod: return division(call, operands);
    case Primitive::Lt:
    case Primitive::Lte:
    case Primitive::Gt:
    case Primitive::Gte:
    case Primitive::Eq:
    case Primitive::Ne: return comparison(call, operands);
    case Primitive::Some:
      return compose(fmt::format("{}{{true, {}}}", runtime_.spell(call.type()), operands[0].text), operands);
    case Primitive::IsMissing: {
      const Code present = member(operands[0], "present");
      Code code = prefix("!", present);
      code.opposite = present.text;
      return code;
    }
    case Primitive::OrElse:
      return compose(member(operands[0], fmt::format("value_or({})", operands[1].text)).text, operands);
    case Primitive::Print: return trapping(runtime_call("print", "print", operands));
    case Primitive::Require:
      if (!is_text(written[1])) operands[1] = member(operands[1], "data()");
      if (operands.size() == 2) return runtime_call("trap", "require", operands, call);
      operands.insert(operands.begin() + 2, where(call));
      return trapping(runtime_call("bounds", "require_sizes", operands));
    default:
      return primitive >= Primitive::Build ? tensor_primitive(call, operands)
                                           : scalar_function(call, operands);
  }
}

Code Writer::runtime_call(std::string_view part, std::string_view name, Codes operands, Term trapping) {
  runtime_.need(part);
  if (trapping) operands.push_back(where(trapping));
  Code code = call(fmt::format("rt::{}", name), operands);
  code.traps |= static_cast<bool>(trapping);
  return code;
}

Code Writer::arithmetic(Term call, const Codes& operands) {
  if (call.type().is(TypeKind::Integer) && !ranges_.cannot_wrap(call)) {
    return runtime_call("integer", call.callee().name.text(), operands);
  }
  if (call.primitive() == Primitive::Neg) return prefix("-", operands[0]);
  const bool multiplies = call.primitive() == Primitive::Mul;
  Code code = infix(operands[0],
                    multiplies                           ? "*"
                    : call.primitive() == Primitive::Add ? "+"
                                                         : "-",
                    operands[1], multiplies ? Precedence::Product : Precedence::Sum);
  if (call.type().is(TypeKind::Felt)) code.left_size = 0;  // it has no +=
  return code;
}

Code Writer::division(Term call, const Codes& operands) {
  const bool divides = call.primitive() == Primitive::Div;
  if (call.type().is(TypeKind::Integer)) {
    const Terms terms = unit_.convention.arguments(call);
    const Interval divisor = ranges_.bounds(terms[1]);
    if (divisor.low <= 0 && divisor.high >= -1)
      return runtime_call("integer", divides ? "div" : "mod", operands, call);
    if (divisor.low > 0 && ranges_.bounds(terms[0]).low >= 0)
      return runtime_call("integer", divides ? "udiv" : "umod", operands);
  }
  return infix(operands[0], divides ? "/" : "%", operands[1], Precedence::Product);
}

Code Writer::comparison(Term call, const Codes& operands) {
  const auto [symbol, opposite] = comparison_operator(call.primitive());
  Code code = infix(operands[0], symbol, operands[1], Precedence::Comparison);
  // A NaN is neither less nor not less.
  if (call.primitive() >= Primitive::Eq || call[0].type().is(TypeKind::Integer)) {
    code.opposite = infix(operands[0], opposite, operands[1], Precedence::Comparison).text;
  }
  return code;
}

Code Writer::scalar_function(Term call, const Codes& operands) {
  const std::string_view name = call.callee().name.text();
  switch (call.primitive()) {
    case Primitive::And: return infix(operands[0], "&&", operands[1], Precedence::Logic);
    case Primitive::Or: return infix(operands[0], "||", operands[1], Precedence::Logic);
    case Primitive::Not: {
      Code code = prefix("!", operands[0]);
      code.opposite = operands[0].text;
      return code;
    }
    case Primitive::BitAnd: return infix(operands[0], "&", operands[1], Precedence::Loosest);
    case Primitive::BitOr: return infix(operands[0], "|", operands[1], Precedence::Loosest);
    case Primitive::BitXor: return infix(operands[0], "^", operands[1], Precedence::Loosest);
    case Primitive::Shr:
      if (const Term count = call.body();
          count.is(Kind::Literal) && count.integer() == (count.integer() & 63)) {
        return infix(operands[0], ">>", operands[1], Precedence::Loosest);
      }
      [[fallthrough]];
    case Primitive::Shl: return runtime_call("integer", name, operands);
    case Primitive::ToInteger: return runtime_call("integer", name, operands, call);
    case Primitive::ToFloat: {
      const std::string type = runtime_.spell(call.type());
      return compose(fmt::format("static_cast<{}>({})", type, operands[0].text), operands);
    }
    case Primitive::ToFelt: return emitter::call(runtime_.spell(call.type()) + "::of", operands);
    case Primitive::Abs:
      if (call.type().is(TypeKind::Integer)) return runtime_call("integer", name, operands);
      [[fallthrough]];
    case Primitive::Sqrt:
    case Primitive::Floor: {  // exact, so the compiler may fold them
      runtime_.include("<cmath>");
      const Code code = emitter::call(fmt::format("std::{}", name), operands);
      return compose(code.text, operands);
    }
    default: return runtime_call("math", name, operands);
  }
}

}  // namespace rewrite::emitter
