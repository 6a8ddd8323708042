#pragma once

#include <functional>
#include <optional>

#include "eval/machine.hpp"

namespace rewrite::eval {

// The value of the Stream `term`, whose operands have these values; see Note [Stages].
Value run_stream(Machine& machine, Term term, Value operands);

// Gives the next element of a producer, or nothing at its end.
using Source = std::function<std::optional<Value>()>;
Source start(Machine& machine, Value producer);

// Stages that remember the term which gave them, so that the observer is told of what they pass on.
Value with_origin(Term term, Value stages);

}  // namespace rewrite::eval
