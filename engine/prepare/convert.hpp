#pragma once

#include "prepare/module.hpp"
#include "prepare/shape.hpp"

namespace rewrite::backend {

// A term whose type is its shape's stored one.
struct Shaped {
  Term term;
  Shape shape;
};

// Changes how values are stored. See Note [Known sizes].
class Converter {
 public:
  explicit Converter(Module& module) : module_(module), graph_(module.graph) {}

  // The same value as a `stored`, which must be able to hold it.
  Term convert(const Shaped& value, Type stored);
  // For a value that has just been made, or is about to be read whole, so that the work is paid for.
  Term unpack_paid(const Shaped& value);

  // The types of the long vectors whose elements have been converted.
  std::vector<Type> costly;

 private:
  Term convert_result(const Shaped& value, Type stored);
  Term convert_array(const Shaped& value, Type stored);

  Module& module_;
  Graph& graph_;
};

}  // namespace rewrite::backend
