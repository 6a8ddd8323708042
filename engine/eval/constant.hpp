#pragma once

#include <optional>
#include <string>

#include "ir/term.hpp"
#include "support/error.hpp"

namespace rewrite {

class Program;

// The value of a closed, pure term, as a term. Nothing if it is not such a term, if it traps, if it calls a
// function that has no meaning, or if its value holds a function. Throws an Error past --max-eval-steps.
std::optional<Term> evaluate_constant(Program& program, Term term);

// The message with which a closed, pure term traps, if it does so within --max-eval-steps.
std::optional<std::string> trap_of(const Program& program, Term term);

// The Error for a run at compile time that has passed --max-eval-steps.
Problem too_many_steps(const Program& program, Position at);

}  // namespace rewrite
