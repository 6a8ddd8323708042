#pragma once

#include <vector>

#include "prepare/storage_types.hpp"
#include "support/containers.hpp"

namespace rewrite::backend {

// Note [Known sizes]
// A Shape is what is known of a value before the run, and how it is stored. A vector that is made with at
// most `longest_small` elements is a small one, so it can live in registers, and a vector of such is one flat
// block. Where two values meet, at the end of an `if` or the start of a turn, both are converted to the join
// of their shapes. Converting the elements of a long vector would multiply work. So where that would be
// needed, the vectors of that type are not made flat at all.
struct Shape {
  static constexpr std::int64_t longest_small = 8;  // past this, copies cost more than registers save

  // Nothing is known, and it is stored as its type says.
  static Shape any(Type type) { return {type, type}; }
  // Of a term that gives no value.
  static Shape never() { return any(Type::never()); }
  // Of an Integer, or of a Bool as 0 or 1.
  static Shape number(Type type, Range values);
  static Shape tuple(Type type, std::vector<Shape> components);
  // It is small if `may_be_small` and it is short enough.
  static Shape array(Type type, Slice<Range> sizes, const Shape& element, bool may_be_small);
  // An empty vector, which converts to any other at no cost.
  static Shape blank(Type type);

  // Whether a type is simple enough for the shapes of its parts to be kept.
  static bool keeps_parts(Type type) { return !type.holds_function() && type.parts() <= 64; }

  bool is_never() const { return type.is(TypeKind::Never); }
  bool is_blank() const { return type.is(TypeKind::Tensor) && !parts.empty() && parts[0].is_never(); }
  Range values() const { return ranges.empty() ? Range() : ranges[0]; }
  bool is_constant() const { return is_scalar(type) && values().low == values().high; }
  Range size(std::size_t dimension) const;
  SmallVector<Range, 2> sizes() const;
  Shape component(std::size_t index) const { return parts.empty() ? any(type[index]) : parts[index]; }
  Shape element() const { return parts.empty() ? any(type.element()) : parts[0]; }

  // Without the values of its numbers, which seldom last from one turn or call to the next.
  Shape without_numbers() const;
  // With no small vector in it.
  Shape unpacked() const;

  friend bool operator==(const Shape&, const Shape&) = default;

  Type type;                     // in the program
  Type stored;                   // in C++
  SmallVector<Range, 2> ranges;  // of a number, or of each size; empty if none is known
  std::vector<Shape> parts;      // the components, or the element; empty if nothing is known of them
};

Shape join(const Shape& first, const Shape& second);

}  // namespace rewrite::backend
