#pragma once

#include "support/containers.hpp"
#include "types/type.hpp"

namespace rewrite::derive {

// Note [Leaves]
// Differentiation takes every value apart into leaves: scalars and tensors. A tuple is the leaves of its
// components, and an Optional is a Bool that says whether it is there, and then the leaves of its value. So
// each part of a tuple is constant or not by itself, and neither tuples nor Optionals need a derivative.
SmallVector<Type> leaf_types(Type type);
std::size_t leaf_count(Type type);

bool holds_float(Type type);

// The type of a change, or of a weight, inside a derivative. It has one leaf for each that holds a Float.
// Unlike `Tangent`, it reaches into an Optional, and has nothing for a tensor without Floats.
Type inner_tangent(Type type);

// For each leaf, whether `Tangent` has a leaf for it: a Float or a tensor, outside any Optional.
SmallVector<bool> exposed_leaves(Type type);

}  // namespace rewrite::derive
