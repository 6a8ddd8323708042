#include "smt/formula.hpp"

#include <fmt/format.h>

#include <utility>

#include "eval/felt.hpp"

namespace rewrite {
namespace {

constexpr int most_names = 20'000;

std::string bits(std::int64_t number) { return fmt::format("#x{:016x}", static_cast<std::uint64_t>(number)); }

// A Felt is any integer that is congruent to it, so that the laws of a ring hold without a division.
std::string_view field_operation(Primitive primitive) {
  switch (primitive) {
    case Primitive::Add: return "(+ {0} {1})";
    case Primitive::Sub: return "(- {0} {1})";
    case Primitive::Mul: return "(* {0} {1})";
    case Primitive::Neg: return "(- {0})";
    case Primitive::ToFelt: return "(- (bv2nat {0}) (ite (bvslt {0} (_ bv0 64)) 18446744073709551616 0))";
    default: return "";
  }
}

// With {0} and {1} for the operands, and {2} for the precision. Empty if SMT-LIB has no such operation.
std::string_view operation(Primitive primitive, bool on_floats) {
  const auto either = [&](std::string_view integers, std::string_view floats) {
    return on_floats ? floats : integers;
  };
  switch (primitive) {
    case Primitive::Add: return either("(bvadd {0} {1})", "(fp.add RNE {0} {1})");
    case Primitive::Sub: return either("(bvsub {0} {1})", "(fp.sub RNE {0} {1})");
    case Primitive::Mul: return either("(bvmul {0} {1})", "(fp.mul RNE {0} {1})");
    case Primitive::Div: return either("(bvsdiv {0} {1})", "(fp.div RNE {0} {1})");
    case Primitive::Neg: return either("(bvneg {0})", "(fp.neg {0})");
    case Primitive::Abs: return either("(ite (bvslt {0} (_ bv0 64)) (bvneg {0}) {0})", "(fp.abs {0})");
    case Primitive::Lt: return either("(bvslt {0} {1})", "(fp.lt {0} {1})");
    case Primitive::Lte: return either("(bvsle {0} {1})", "(fp.leq {0} {1})");
    case Primitive::Gt: return either("(bvsgt {0} {1})", "(fp.gt {0} {1})");
    case Primitive::Gte: return either("(bvsge {0} {1})", "(fp.geq {0} {1})");
    case Primitive::Mod: return "(bvsrem {0} {1})";
    case Primitive::And: return "(and {0} {1})";
    case Primitive::Or: return "(or {0} {1})";
    case Primitive::Not: return "(not {0})";
    case Primitive::BitAnd: return "(bvand {0} {1})";
    case Primitive::BitOr: return "(bvor {0} {1})";
    case Primitive::BitXor: return "(bvxor {0} {1})";
    case Primitive::Shl: return "(bvshl {0} (bvand {1} (_ bv63 64)))";
    case Primitive::Shr: return "(bvashr {0} (bvand {1} (_ bv63 64)))";
    case Primitive::ToFloat: return "((_ to_fp {2}) RNE {0})";
    case Primitive::ToInteger: return "((_ fp.to_sbv 64) RTZ {0})";
    case Primitive::Sqrt: return "(fp.sqrt RNE {0})";
    case Primitive::Floor: return "(fp.roundToIntegral RTN {0})";
    case Primitive::Ceil: return "(fp.roundToIntegral RTP {0})";
    case Primitive::Round: return "(fp.roundToIntegral RNE {0})";
    case Primitive::Extent: return "{0}";
    case Primitive::InBounds: return "true";
    default: return "";
  }
}

}  // namespace

std::string Formula::declare(Term variable, Hazards hazards) {
  std::string name;
  variables_[variable] = unknown(variable.type(), name);
  hazards_[variable] = std::move(hazards);
  return name;
}

Formula::Symbolic Formula::unknown(Type type, std::string& name) {
  Symbolic whole;
  if (type.is(TypeKind::Tuple)) {
    for (const Type component : type.operands()) whole.parts.push_back(unknown(component, name));
    return whole;
  }
  if (type.is(TypeKind::Tensor)) {
    for (int axis = 0; axis < type.rank(); ++axis) {
      whole.parts.push_back(unknown(Type::integer(), name));
      text_ += fmt::format("(assert (bvsge {} {}))\n", name, bits(0));
    }
    return whole;
  }
  name = fmt::format("v{}", names_++);
  const bool is_float = type == Type::floating();
  text_ += fmt::format("(declare-const {} {})\n", name,
                       is_float ? fmt::format("(_ BitVec {})", single_precision_ ? 32 : 64) : sort(type));
  if (type.is(TypeKind::Felt)) text_ += fmt::format("(assert (<= 0 {} {}))\n", name, felt::modulus - 1);
  return {is_float ? fmt::format("((_ to_fp {}) {})", precision(), name) : name};
}

std::string Formula::unknown_truth() {
  text_ += fmt::format("(declare-const v{} Bool)\n", names_);
  return fmt::format("v{}", names_++);
}

Formula::Run Formula::run(Term term) {
  current_ = {{}, "false", "false", bits(0)};
  current_.value = value(term, "true");
  return current_;
}

// `reached` is the condition under which the term is evaluated at all.
Formula::Symbolic Formula::value(Term term, const std::string& reached) {
  switch (term.kind()) {
    case Kind::Literal: return literal(term);
    case Kind::Variable:
      if (const auto hazards = hazards_.find(term); hazards != hazards_.end()) {
        const auto [traps, prints] = hazards->second;
        if (prints != "false")
          happen(fmt::format("(and {} {})", reached, prints), "prints_" + prints, {}, Type::tuple({}));
        if (traps != "false") trap_if(reached, traps);
      }
      return variables_.at(term);
    case Kind::Dummy: return zero(term.type());
    case Kind::Get: return value(term[0], reached).parts[term.component()];
    case Kind::Call: return call(term, reached);
    case Kind::Tuple: {
      Symbolic tuple;
      for (const Term component : term.operands()) tuple.parts.push_back(value(component, reached));
      return tuple;
    }
    case Kind::Let:
    case Kind::Unpack: return enter(term, value(term[0], reached), reached);
    case Kind::Assert: {
      const std::string fails = fmt::format("(not {})", value(term[0], reached).scalar);
      current_.fails_assert = define(
          Type::boolean(),
          fmt::format("(or {} (and {} {} (not {})))", current_.fails_assert, reached, fails, current_.traps));
      trap_if(reached, fails);
      return value(term[1], reached);
    }
    case Kind::If: {
      const std::string test = value(term[0], reached).scalar;
      const Symbolic then =
          value(term[1], define(Type::boolean(), fmt::format("(and {} {})", reached, test)));
      const Symbolic otherwise =
          value(term[2], define(Type::boolean(), fmt::format("(and {} (not {}))", reached, test)));
      return choose(test, then, otherwise, term.type());
    }
    default: throw BeyondSolver{"it has a loop or a function value"};
  }
}

Formula::Symbolic Formula::literal(Term term) const {
  if (term.type() == Type::boolean()) return {term.boolean() ? "true" : "false"};
  if (term.type() == Type::string()) throw BeyondSolver{"it has a String"};
  return {term.type() == Type::integer() ? bits(term.integer()) : floating(term.floating())};
}

Formula::Symbolic Formula::zero(Type type) const {
  if (type == Type::boolean()) return {"false"};
  if (type.is(TypeKind::Felt)) return {"0"};
  if (type == Type::integer()) return {bits(0)};
  if (type == Type::floating()) return {floating(0)};
  throw BeyondSolver{fmt::format("it has a {}", to_string(type))};
}

Formula::Symbolic Formula::call(Term term, const std::string& reached) {
  const Function& callee = term.callee();
  if (callee.primitive() == Primitive::Require && term.operands().size() >= 2) {
    trap_if(reached, fmt::format("(not {})", value(term[0], reached).scalar));
    return {"true"};
  }
  const Symbolic given = argument(term.operands(), reached);
  if (callee.declaration->effect || callee.primitive() == Primitive::Print)
    happen(reached, fmt::format("calls{}", callee.id), given, callee.argument);
  if (callee.primitive() == Primitive::Print) return {bits(0)};
  if (callee.primitive() == Primitive::Size) return given.parts.size() == 1 ? given.parts[0] : given;
  if (callee.primitive() != Primitive::None && callee.argument.holds_tensor())
    throw BeyondSolver{"it has a tensor"};
  if (callee.primitive() != Primitive::None) return {define(term.type(), primitive(callee, given, reached))};
  if (!callee.body || callee.recursive)
    throw BeyondSolver{
        fmt::format("`{}` {}", callee.name.text(), callee.body ? "is recursive" : "has no meaning")};
  return enter(callee.body, given, reached);
}

Formula::Symbolic Formula::argument(Slice<Term> operands, const std::string& reached) {
  Symbolic tuple;
  for (const Term operand : operands) tuple.parts.push_back(value(operand, reached));
  return operands.size() == 1 ? tuple.parts[0] : tuple;
}

// The body of a Lambda, a Let or an Unpack.
Formula::Symbolic Formula::enter(Term binding, const Symbolic& given, const std::string& reached) {
  const bool is_whole = binding.binders().size() == 1 && !binding.is(Kind::Unpack);
  for (std::size_t i = 0; i < binding.binders().size(); ++i)
    variables_[binding.binders()[i]] = is_whole ? given : given.parts[i];
  return value(binding.body(), reached);
}

Formula::Symbolic Formula::choose(const std::string& condition, const Symbolic& then,
                                  const Symbolic& otherwise, Type type) {
  if (!type.is(TypeKind::Tuple))
    return {define(type, fmt::format("(ite {} {} {})", condition, then.scalar, otherwise.scalar))};
  Symbolic tuple;
  for (std::size_t i = 0; i < type.size(); ++i)
    tuple.parts.push_back(choose(condition, then.parts[i], otherwise.parts[i], type[i]));
  return tuple;
}

std::string Formula::equal(const Symbolic& first, const Symbolic& second, Type type, bool exactly) {
  if (type.is(TypeKind::Felt))
    return fmt::format("(= 0 (mod (- {} {}) {}))", first.scalar, second.scalar, felt::modulus);
  if (!type.is(TypeKind::Tuple))
    return fmt::format("({} {} {})", type == Type::floating() && !exactly ? "fp.eq" : "=", first.scalar,
                       second.scalar);
  std::string all = "(and true";
  for (std::size_t i = 0; i < type.size(); ++i)
    all += " " + equal(first.parts[i], second.parts[i], type[i], exactly);
  return all + ")";
}

std::string Formula::primitive(const Function& function, const Symbolic& given, const std::string& reached) {
  const Primitive which = function.primitive();
  const bool is_binary = given.parts.size() == 2;
  const Type type = is_binary ? function.argument[0] : function.argument;
  if (which == Primitive::Eq) return equal(given.parts[0], given.parts[1], type);
  if (which == Primitive::Ne) return fmt::format("(not {})", equal(given.parts[0], given.parts[1], type));
  const std::string& a = is_binary ? given.parts[0].scalar : given.scalar;
  const std::string& b = is_binary ? given.parts[1].scalar : given.scalar;
  const bool on_floats = type == Type::floating();
  const std::string_view pattern =
      function.result.is(TypeKind::Felt) ? field_operation(which) : operation(which, on_floats);
  if (pattern.empty() && which >= Primitive::Exp && which <= Primitive::Pow)
    return uninterpreted(fmt::format("f{}", function.id),
                         sort(type) + (is_binary ? " " + sort(function.argument[1]) : ""),
                         is_binary ? a + " " + b : a, type);
  if (pattern.empty() || a.empty()) throw BeyondSolver{fmt::format("it calls `{}`", function.name.text())};

  if ((which == Primitive::Div || which == Primitive::Mod) && !on_floats)
    trap_if(reached, fmt::format("(= {} {})", b, bits(0)));
  if (which == Primitive::Extent || which == Primitive::InBounds)
    trap_if(reached, fmt::format("(bvslt {} {})", a, bits(0)));
  if (which == Primitive::InBounds) trap_if(reached, fmt::format("(bvsge {} {})", a, b));
  if (which == Primitive::ToInteger)
    trap_if(reached, fmt::format("(not (and (fp.geq {0} {1}) (fp.lt {0} {2})))", a, floating(-0x1p63),
                                 floating(0x1p63)));
  return fmt::format(fmt::runtime(pattern), a, b, precision());
}

std::string Formula::uninterpreted(const std::string& name, const std::string& sorts,
                                   const std::string& operands, Type result) {
  if (uninterpreted_.insert(name).second)
    text_ += fmt::format("(declare-fun {} ({}) {})\n", name, sorts, sort(result));
  return fmt::format("({} {})", name, operands);
}

void Formula::trap_if(const std::string& reached, const std::string& condition) {
  current_.traps =
      define(Type::boolean(), fmt::format("(or {} (and {} {}))", current_.traps, reached, condition));
}

// An effect is an unknown function of its argument and of the effects before it. So two runs are sure to end
// with the same value of it only if they had the same effects in the same order.
void Formula::happen(const std::string& reached, const std::string& effect, const Symbolic& given,
                     Type type) {
  std::string sorts = sort(Type::integer());
  std::string operands = current_.effects;
  for (std::vector open{std::pair(&given, type)}; !open.empty();) {
    const auto [part, its_type] = open.back();
    open.pop_back();
    if (its_type.is(TypeKind::Tuple)) {
      for (std::size_t i = 0; i < its_type.size(); ++i) open.emplace_back(&part->parts[i], its_type[i]);
    } else {
      sorts += " " + sort(its_type);
      operands += " " + part->scalar;
    }
  }
  const std::string next = uninterpreted(effect, sorts, operands, Type::integer());
  current_.effects = define(Type::integer(), fmt::format("(ite (and {} (not {})) {} {})", reached,
                                                         current_.traps, next, current_.effects));
}

std::string Formula::define(Type type, const std::string& expression) {
  if (names_ > most_names) throw BeyondSolver{"it is too large"};
  text_ += fmt::format("(define-fun v{} () {} {})\n", names_, sort(type), expression);
  return fmt::format("v{}", names_++);
}

std::string Formula::sort(Type type) const {
  if (type == Type::boolean()) return "Bool";
  if (type.is(TypeKind::Felt)) return "Int";
  if (type == Type::integer()) return "(_ BitVec 64)";
  if (type == Type::floating()) return fmt::format("(_ FloatingPoint {})", precision());
  throw BeyondSolver{fmt::format("it has a {}", to_string(type))};
}

std::string Formula::floating(double number) const {
  return fmt::format("((_ to_fp {}) {})", precision(),
                     single_precision_
                         ? fmt::format("#x{:08x}", std::bit_cast<std::uint32_t>(static_cast<float>(number)))
                         : bits(std::bit_cast<std::int64_t>(number)));
}

}  // namespace rewrite
