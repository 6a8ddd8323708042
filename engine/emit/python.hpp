#pragma once

#include <string>

#include "emit/unit.hpp"

namespace rewrite::backend {

// Fails unless Python can import a module of this name.
void check_module_name(const std::string& name);

// A part of the function's argument or result that cannot pass between it and Python, or null.
Type foreign_to_python(const Function& function);

// The code that hands the exported functions to Python.
struct PythonBindings {
  std::string definitions;  // for the program's namespace
  std::string entry;        // for after it
};
PythonBindings python_bindings(Unit& unit);

}  // namespace rewrite::backend
