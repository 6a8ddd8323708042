#pragma once

#include "rule/range.hpp"
#include "types/type.hpp"

namespace rewrite::backend {

// A vector that holds its few elements itself, as a tuple does. Only the pass `sizes` makes one.
Type small_vector(Type element, Range size);
bool is_small(Type type);
Range size_of_small(Type type);

// Of the operands of CheckIndices.
Type indices_type();

// A tensor or a small vector.
inline bool is_array(Type type) { return type.is(TypeKind::Tensor) || is_small(type); }
inline Type element_of(Type array) { return is_small(array) ? array[0] : array.element(); }
inline std::size_t rank_of(Type array) {
  return is_small(array) ? 1 : static_cast<std::size_t>(array.rank());
}

// Whether a copy of such a value changes a reference count.
inline bool is_counted(Type type) { return type.holds_tensor() && !type.holds_function(); }
// Whether it fits in registers and is cheap to copy.
inline bool is_scalar(Type type) { return type.kind() <= TypeKind::Felt; }
bool holds_string(Type type);

}  // namespace rewrite::backend
