#pragma once

#include <optional>
#include <string>

#include "eval/value.hpp"
#include "ir/term.hpp"

namespace rewrite {

class Program;

// As `print` writes an operand.
std::string to_string(const Value& value);

// A closed term that evaluates to the value; nothing if the type holds a function. A Felt of 2^63 or more
// is negative, as in `(felt -1)`, and an empty vector is a `$dummy`. A tensor of higher rank is a literal;
// one that is empty, or of rank 0, is a `constVec`.
std::optional<Term> to_term(Program& program, const Value& value, Type type, Position at = {});

// The same on one line of text, as `run --entry` prints its result. It reads back as an `--arg`.
std::string to_expression(Program& program, const Value& value, Type type);

}  // namespace rewrite
