#pragma once

#include "data/array.hpp"
#include "eval/value.hpp"

// Arrays to and from the interpreter.
namespace rewrite::data {

std::vector<Value> to_values(const std::vector<Array>& arrays);

// Throws an Error if the value is ragged.
Array to_array(const Value& value, const Layout& layout);

}  // namespace rewrite::data
