#pragma once

#include "data/file.hpp"
#include "eval/value.hpp"

// Arrays to and from the interpreter.
namespace rewrite::data {

std::vector<Value> to_values(const std::vector<Array>& arrays);

std::string encode(const Encoder& encoder, const Value& value);

}  // namespace rewrite::data
