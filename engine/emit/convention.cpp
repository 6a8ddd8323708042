#include "emit/convention.hpp"

#include <algorithm>

namespace rewrite::emitter {
namespace {

void add_parameters(Type type, Signatures signatures, int depth, SmallVector<Type>& result) {
  if (!Convention::is_spread(type, signatures, depth)) return result.push_back(type);
  for (const Type component : type.operands()) add_parameters(component, signatures, depth + 1, result);
}

// How many of a primitive's operands, from the first, are indices or sizes.
std::size_t index_operands(Term call) {
  if (call.primitive() == Primitive::InBounds) return 2;
  return call.primitive() == Primitive::Index || call.primitive() == Primitive::Set || is_build(call) ? 1 : 0;
}

}  // namespace

bool is_build(Term term) { return term.primitive() == Primitive::Build; }

bool Convention::is_spread(Type type, Signatures signatures, int depth) {
  if (!type.is(TypeKind::Tuple) || signatures == Signatures::One) return false;
  return signatures == Signatures::Flat || (depth == 0 && type.size() != 1);
}

SmallVector<Type> Convention::parameters(Type argument, Signatures signatures) {
  SmallVector<Type> result;
  add_parameters(argument, signatures, 0, result);
  return result;
}

bool Convention::spread(Term value, Signatures signatures, int depth, Terms& result) const {
  const Type type = value.type();
  if (!is_spread(type, signatures, depth)) {
    result.push_back(value);
    return true;
  }
  if (!value.is(Kind::Tuple) && !is_trivial(value)) return false;
  for (std::size_t i = 0; i < type.size(); ++i) {
    const Term component = value.is(Kind::Tuple) ? value[i] : graph_.get(value, i);
    if (!spread(component, signatures, depth + 1, result)) return false;
  }
  return true;
}

std::optional<Terms> Convention::try_arguments(Term call) const {
  const auto written = call.operands().subspan(call.is(Kind::Apply) ? 1 : 0);
  const Declaration* declaration = call.is(Kind::Call) ? call.callee().declaration : nullptr;
  const bool variadic = declaration != nullptr && declaration->variadic;
  const Primitive primitive = call.primitive();
  // The operands of a `:cpp` are numbered the same under every --args.
  const bool chosen =
      call.is(Kind::Call) && primitive == Primitive::None && (declaration == nullptr || !declaration->cpp);
  const Signatures signatures = chosen                         ? signatures_
                                : primitive == Primitive::Some ? Signatures::One
                                                               : Signatures::Many;

  Terms operands;
  if (signatures == Signatures::Many && (written.size() != 1 || primitive == Primitive::VecInit)) {
    operands.assign(written.begin(), written.end());
  } else if (!spread(variadic ? graph_.tuple(written) : graph_.argument_of(written), signatures, 0,
                     operands)) {
    return std::nullopt;
  }
  const std::size_t indices = index_operands(call);
  if (indices == 0) return operands;
  Terms result;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (!spread(operands[i], i < indices ? Signatures::Many : Signatures::One, 0, result))
      return std::nullopt;
  }
  return result;
}

Terms Convention::arguments(Term call) const { return try_arguments(call).value_or(Terms{}); }

}  // namespace rewrite::emitter
