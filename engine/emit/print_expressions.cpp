#include <algorithm>

#include "emit/printer.hpp"

namespace rewrite::backend {
namespace {

bool is_comparison(Primitive primitive) { return primitive >= Primitive::Lt && primitive <= Primitive::Ne; }

std::string_view comparison_symbol(Primitive primitive, bool is_negated) {
  switch (primitive) {
    case Primitive::Lt: return is_negated ? ">=" : "<";
    case Primitive::Lte: return is_negated ? ">" : "<=";
    case Primitive::Gt: return is_negated ? "<=" : ">";
    case Primitive::Gte: return is_negated ? "<" : ">=";
    default: return (primitive == Primitive::Eq) != is_negated ? "==" : "!=";
  }
}

bool is_text(const Expression& operand) {
  return operand.is(Expression::Kind::Constant) && operand.source.is(Kind::Literal) &&
         operand.type.is(TypeKind::String);
}

Code field(const Code& object, std::string_view name) {
  return {fmt::format("{}.{}", object.at_most(Precedence::Primary), name)};
}

}  // namespace

Codes DefinitionPrinter::operands(const std::vector<Expression>& expressions) {
  Codes codes;
  for (const Expression& each : expressions) codes.push_back(expression(each));
  return codes;
}

Code DefinitionPrinter::expression(const Expression& value) {
  const auto moved = [&](const Code& place) {
    return value.moves && is_counted(value.type) ? call("std::move", {place}) : place;
  };
  switch (value.kind) {
    case Expression::Kind::Variable: return moved({variables_[value.variable->index]});
    case Expression::Kind::Field:
      return moved(field(expression(value.operands[0]), fmt::format("_{}", value.component + 1)));
    case Expression::Kind::Constant: return constant(value.source);
    case Expression::Kind::Call:
      return value.primitive() == Primitive::None ? routine_call(value) : primitive(value);
    default: break;
  }
  Codes parts = operands(value.operands);
  switch (value.kind) {
    case Expression::Kind::Tuple: {
      const std::string type = runtime_.spell(value.type);
      if (!value.type.holds_function()) return braced(type, parts);
      std::ranges::transform(parts, parts.begin(), exactly);
      return call("rt::tuple", parts);
    }
    case Expression::Kind::Apply:
      return call(parts[0].at_most(Precedence::Primary), {parts.data() + 1, parts.size() - 1});
    case Expression::Kind::Choice:
      return {fmt::format("{} ? {} : {}", parts[0].at_most(Precedence::Logic),
                          parts[1].at_most(Precedence::Logic), parts[2].text),
              Precedence::Loosest, parts[1].is_int && parts[2].is_int};
    case Expression::Kind::Appended: return method(parts[1], "appended", {parts[0], where(value.source)});
    default: {
      Codes arguments{braced("", {parts.data(), parts.size() - 1})};
      if (proof_of(value.source) == Proof::None) arguments.push_back(where(value.source));
      return method(parts.back(), "element", arguments);
    }
  }
}

Code DefinitionPrinter::condition(const Expression& test, bool is_negated) {
  const Primitive primitive = test.primitive();
  if (primitive == Primitive::Not) return condition(test.operands[0], !is_negated);
  if (primitive == Primitive::IsMissing) {
    const Code present = field(expression(test.operands[0]), "present");
    return is_negated ? present : prefix("!", present);
  }
  if (!is_comparison(primitive)) return is_negated ? prefix("!", expression(test)) : expression(test);
  // A NaN is neither less nor not less.
  if (is_negated && primitive < Primitive::Eq && !test.operands[0].type.is(TypeKind::Integer))
    return prefix("!", expression(test));
  return infix(expression(test.operands[0]), comparison_symbol(primitive, is_negated),
               expression(test.operands[1]), Precedence::Comparison);
}

Code DefinitionPrinter::constant(Term term) {
  if (term.primitive() == Primitive::Table) return {unit_.tables.view(term)};
  if (term.is(Kind::Dummy)) {
    if (term.type().kind() > TypeKind::Bool) return braced(runtime_.spell(term.type()), {});
    term = unit_.module.graph.literal(term.type(), 0);
  }
  const bool is_integer = term.type().is(TypeKind::Integer);
  const bool is_negative =
      (is_integer || term.type().is(TypeKind::Float)) && term.integer() < 0;  // by its sign bit
  return {runtime_.literal(term), is_negative ? Precedence::Unary : Precedence::Primary, is_integer};
}

Code DefinitionPrinter::routine_call(const Expression& value) {
  const Routine& routine = unit_.module.callee(value.source);
  Codes codes = operands(value.operands);
  if (unit_.name(routine).is_overloaded) std::ranges::transform(codes, codes.begin(), exactly);
  if (routine.takes_position) codes.push_back(where(value.source));
  return call(unit_.callee(routine), codes);
}

Code DefinitionPrinter::where(Term term) {
  const Routine& routine = *definition_.routine;
  if (!term.position() && routine.takes_position) return {position_parameter_};
  return {cpp_string(
      unit_.module.program.sources.describe(term.position() ? term.position() : routine.lambda.position()))};
}

Code DefinitionPrinter::runtime_call(std::string_view part, std::string_view name, Codes operands,
                                     Term trapping) {
  runtime_.need(part);
  if (trapping) operands.push_back(where(trapping));
  return call(fmt::format("rt::{}", name), operands);
}

Code DefinitionPrinter::primitive(const Expression& value) {
  const Primitive primitive = value.primitive();
  if (is_comparison(primitive) || primitive == Primitive::Not || primitive == Primitive::IsMissing)
    return condition(value, false);
  Codes codes;
  for (const Expression& operand : value.operands) {
    const bool is_plain_text =
        is_text(operand) && (primitive == Primitive::Print || primitive == Primitive::Require);
    codes.push_back(is_plain_text ? Code{cpp_string(operand.source.name().text())} : expression(operand));
  }
  switch (primitive) {
    case Primitive::Add:
    case Primitive::Sub:
    case Primitive::Mul:
    case Primitive::Neg:
    case Primitive::Div:
    case Primitive::Mod: return arithmetic(value, codes);
    case Primitive::Some: return braced(runtime_.spell(value.type), {{"true"}, codes[0]});
    case Primitive::OrElse: return method(codes[0], "value_or", {codes[1]});
    case Primitive::Print: return runtime_call("print", "print", codes);
    case Primitive::Remembered: return runtime_call("remembered", "remembered", codes);
    case Primitive::Require:
      if (!is_text(value.operands[1])) codes[1] = method(codes[1], "data", {});
      if (codes.size() == 2) return runtime_call("trap", "require", codes, value.source);
      codes.insert(codes.begin() + 2, where(value.source));
      return runtime_call("bounds", "require_sizes", codes);
    default:
      return primitive >= Primitive::Build ? tensor_primitive(value, codes) : scalar_function(value, codes);
  }
}

std::string_view DefinitionPrinter::operator_of(const Expression& value) {
  if (value.primitive() == Primitive::None ||
      (value.type.is(TypeKind::Integer) && proof_of(value.source) != Proof::Safe))
    return "";
  switch (value.primitive()) {
    case Primitive::Add: return "+";
    case Primitive::Sub: return "-";
    case Primitive::Mul: return "*";
    case Primitive::Div: return "/";
    case Primitive::Mod: return "%";
    default: return "";
  }
}

Code DefinitionPrinter::arithmetic(const Expression& value, const Codes& operands) {
  const Primitive primitive = value.primitive();
  const Proof proof = proof_of(value.source);
  const std::string_view name = rewrite::name_of(primitive);
  if (proof == Proof::Unsigned) return runtime_call("integer", fmt::format("u{}", name), operands);
  if (value.type.is(TypeKind::Integer) && proof == Proof::None)
    return runtime_call("integer", name, operands, value.is_ordered() ? value.source : Term());
  if (primitive == Primitive::Neg) return prefix("-", operands[0]);
  return infix(operands[0], operator_of(value), operands[1],
               primitive <= Primitive::Sub ? Precedence::Sum : Precedence::Product);
}

Code DefinitionPrinter::scalar_function(const Expression& value, const Codes& operands) {
  const std::string_view name = rewrite::name_of(value.primitive());
  switch (value.primitive()) {
    case Primitive::And: return infix(operands[0], "&&", operands[1], Precedence::Logic);
    case Primitive::Or: return infix(operands[0], "||", operands[1], Precedence::Logic);
    case Primitive::BitAnd: return infix(operands[0], "&", operands[1], Precedence::Loosest);
    case Primitive::BitOr: return infix(operands[0], "|", operands[1], Precedence::Loosest);
    case Primitive::BitXor: return infix(operands[0], "^", operands[1], Precedence::Loosest);
    case Primitive::Shr:
      if (const Term count = value.source[1];
          count.is(Kind::Literal) && count.integer() == (count.integer() & 63))
        return infix(operands[0], ">>", operands[1], Precedence::Loosest);
      [[fallthrough]];
    case Primitive::Shl: return runtime_call("integer", name, operands);
    case Primitive::ToInteger: return runtime_call("integer", name, operands, value.source);
    case Primitive::ToFloat:
      return call(fmt::format("static_cast<{}>", runtime_.spell(value.type)), operands);
    case Primitive::ToFelt: return call(runtime_.spell(value.type) + "::of", operands);
    case Primitive::Abs:
      if (value.type.is(TypeKind::Integer)) return runtime_call("integer", name, operands);
      [[fallthrough]];
    case Primitive::Sqrt:
    case Primitive::Floor:
    case Primitive::Ceil:
    case Primitive::Round:  // exact, so the compiler may fold them
      runtime_.include("<cmath>");
      return call(fmt::format("std::{}", value.primitive() == Primitive::Round ? "rint" : name), operands);
    case Primitive::Pow:
      return runtime_call("math", value.operands[1].type.is(TypeKind::Float) ? "real_pow" : name, operands);
    default: return runtime_call("math", name, operands);
  }
}

Code DefinitionPrinter::tensor_primitive(const Expression& value, Codes operands) {
  const Term source = value.source;
  const auto first = [&](std::size_t count) { return Slice<Code>(operands.data(), count); };
  const std::size_t count = operands.size();
  switch (value.primitive()) {
    case Primitive::VecInit:
      return is_small(value.type) ? call(runtime_.spell(value.type) + "::of", {braced("", operands)})
                                  : braced(runtime_.spell(value.type), operands);
    case Primitive::Allocate:
      return call(runtime_.spell(value.type) + "::of_size", {braced("", operands), where(source)});
    case Primitive::Reserve:
      return call(runtime_.spell(value.type) + "::with_room", {operands[0], where(source)});
    case Primitive::Reshape:
      return call(runtime_.spell(value.type) + "::shaped",
                  {braced("", first(count - 1)), operands.back(), where(source)});
    case Primitive::Size:
      return method(operands[0], "size", {operands.data() + 1, rank_of(source[0].type()) == 1 ? 0U : 1U});
    case Primitive::Extent: return runtime_call("bounds", "check_size", operands, source);
    case Primitive::InBounds: return runtime_call("bounds", "check_index", operands, source);
    case Primitive::CheckIndices: return runtime_call("bounds", "check_indices", operands);
    case Primitive::Indices:
      operands.push_back(where(source));
      return braced(runtime_.spell(value.type), operands);
    case Primitive::Slice:
      return method(operands.back(), "slice",
                    {braced("", first(count - 2)), operands[count - 2], where(source)});
    case Primitive::Fill:
      return {fmt::format("{} = {}", method(operands.back(), "slot", first(count - 2)).text,
                          operands[count - 2].text)};
    case Primitive::Index: {
      const std::string tensor = operands.back().at_most(Precedence::Primary);
      if (proof_of(source) == Proof::None && count > 1)
        return call(tensor + ".at", {count == 2 ? operands[0] : braced("", first(count - 1)), where(source)});
      return count == 2 ? Code{fmt::format("{}[{}]", tensor, operands[0].text)}
                        : call(tensor, first(count - 1));
    }
    default: fail(source.position(), "`{}` cannot be written as C++", source.callee().name.text());
  }
}

}  // namespace rewrite::backend
