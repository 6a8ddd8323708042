#include "ir/primitive.hpp"

#include <array>
#include <utility>

namespace rewrite {
namespace {

const auto& primitive_names() {
  using enum Primitive;
  static constexpr auto names = std::to_array<std::pair<std::string_view, Primitive>>({
      // clang-format off
      {"add", Add}, {"sub", Sub}, {"mul", Mul}, {"neg", Neg}, {"div", Div}, {"abs", Abs}, {"mod", Mod},
      {"lt", Lt}, {"lte", Lte}, {"gt", Gt}, {"gte", Gte}, {"eq", Eq}, {"ne", Ne},
      {"and", And}, {"or", Or}, {"not", Not},
      {"bit_and", BitAnd}, {"bit_or", BitOr}, {"bit_xor", BitXor}, {"shl", Shl}, {"shr", Shr},
      {"to_float", ToFloat}, {"to_integer", ToInteger}, {"felt", ToFelt},
      {"floor", Floor}, {"ceil", Ceil}, {"round", Round},
      {"exp", Exp}, {"expm1", Expm1}, {"log", Log}, {"log1p", Log1p},
      {"sin", Sin}, {"cos", Cos}, {"tan", Tan}, {"atan2", Atan2}, {"cosh", Cosh}, {"tanh", Tanh},
      {"sqrt", Sqrt}, {"erf", Erf}, {"lgamma", Lgamma}, {"pow", Pow},
      {"some", Some}, {"is_missing", IsMissing}, {"or_else", OrElse},
      {"build", Build}, {"index", Index}, {"size", Size}, {"set", Set}, {"$push", Push},
      {"$extend", Extend}, {"Vec_init", VecInit}, {"print", Print}, {"tap", Tap},
      {"$extent", Extent}, {"$in_bounds", InBounds}, {"$require", Require},
      {"$producer", Producer}, {"$transformer", Transformer}, {"$consumer", Consumer},
      {"$reserve", Reserve}, {"$reshape", Reshape}, {"$build_with", BuildWith},
      // clang-format on
  });
  return names;
}

}  // namespace

std::optional<Primitive> primitive_named(std::string_view name) {
  for (const auto& [spelled, primitive] : primitive_names()) {
    if (spelled == name) return primitive;
  }
  return std::nullopt;
}

std::string_view name_of(Primitive primitive) {
  for (const auto& [spelled, named] : primitive_names()) {
    if (named == primitive) return spelled;
  }
  return "$internal";
}

Traits traits_of(Primitive primitive, Type argument) {
  using enum Primitive;
  if (primitive >= Exp && primitive <= Pow) return Traits::Costly;
  switch (primitive) {
    case Div:
    case Mod: return argument[0] == Type::integer() ? Traits::MayTrap : Traits::None;
    case ToInteger:
    case Index:
    case Extent:
    case InBounds:
    case Fill:
    case CheckIndices:
    case Require: return Traits::MayTrap;
    case Eq:
    case Ne: return argument.holds_tensor() ? Traits::Costly : Traits::None;
    case Build:
    case BuildWith:
    case Slice: return Traits::MayTrap | Traits::Costly;
    case Set: return Traits::MayTrap | Traits::Costly | Traits::Updates;
    case Extend: return Traits::Costly | Traits::Updates;
    case Reshape: return Traits::MayTrap;
    case Reserve:
    case Allocate:
    case Push:
    case VecInit: return Traits::Costly;
    case Print: return Traits::Effect | Traits::Costly;
    default: return Traits::None;
  }
}

}  // namespace rewrite
