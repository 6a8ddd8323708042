#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "ir/traits.hpp"
#include "types/type.hpp"

namespace rewrite {

// The functions that the engine implements. The library gives each its signatures by
// `(edef NAME ... :primitive)`, and defines everything else in terms of them.
enum class Primitive : std::uint8_t {
  None,
  // clang-format off
  Add, Sub, Mul, Neg,  // Integer, Float, Felt
  Div, Abs,            // Integer, Float
  Mod,                 // Integer
  Lt, Lte, Gt, Gte,    // Integer, Float
  Eq, Ne,              // any data
  And, Or, Not,
  BitAnd, BitOr, BitXor, Shl, Shr,
  ToFloat, ToInteger, ToFelt,
  Floor, Ceil, Round,
  Exp, Expm1, Log, Log1p, Sin, Cos, Tan, Atan2, Cosh, Tanh, Sqrt, Erf, Lgamma,
  Pow,                 // of a Float, to an Integer or a Float
  Some, IsMissing, OrElse,
  // clang-format on
  Build,        // (build size f)
  Index,        // (index i t)
  Size,         // (size t)
  Set,          // (set i x t)
  Push,         // ($push v x): v with x appended, in place where v is not used again
  Extend,       // ($extend v w): likewise with all of w
  VecInit,      // (Vec_init e ...), at least one
  Print,        // (print e ...)
  Tap,          // (tap "label" e)
  Extent,       // ($extent size): the size; traps as `build` does if it is negative
  InBounds,     // ($in_bounds i size): true; traps as `index` does otherwise
  Require,      // ($require condition "message" size ...): true; traps otherwise, with a size for each {}
  Producer,     // see Note [Stages] in ir/term.hpp
  Transformer,  //
  Consumer,     //

  // Only the back end has calls of these. To the rest, the first three are `:intrinsic` edefs with a meaning.
  Reserve,       // ($reserve n empty): an empty vector with room for n
  Reshape,       // ($reshape size v): the elements of v as a tensor
  BuildWith,     // ($build_with n start f): a `build` that carries a state
  Table,         // a constant vector that is static data
  Remembered,    // (f): what the closed Lambda f gives, computed once
  Allocate,      // (size ...): a tensor whose elements are still to be filled
  Fill,          // (i ... x t): writes one of them
  Slice,         // (i ... from count t): elements that follow one another in a row of t
  Indices,       // (first stride limit): an index for each turn of a loop
  CheckIndices,  // (begin end indices ...): traps as that loop would
};

// Whether it changes a tensor, in place if that is not used again.
inline bool is_update(Primitive primitive) {
  return primitive == Primitive::Set || primitive == Primitive::Push || primitive == Primitive::Extend;
}

std::optional<Primitive> primitive_named(std::string_view name);
std::string_view name_of(Primitive primitive);
Traits traits_of(Primitive primitive, Type argument);

}  // namespace rewrite
