#pragma once

#include <vector>

#include "ir/function.hpp"
#include "support/error.hpp"

namespace rewrite {

class Program;

// Gives a def, an edef with `:means` or a stage its body, or says what is wrong with it.
std::vector<Problem> elaborate_definition(Program& program, Function& function);

// The mistakes in a polymorphic declaration that no instantiation could avoid.
std::vector<Problem> check_template(Program& program, const Declaration& declaration);

}  // namespace rewrite
