#pragma once

#include <string_view>

#include "run.hpp"

namespace rewrite::reference {

using Builtin = std::function<Datum(Run&, const Datum&)>;
using Builtins = std::map<std::string, Builtin, std::less<>>;

// On numbers, truth values and Optionals. Arithmetic also takes the vectors that Knossos gives it.
Builtins scalar_functions();
Builtins tensor_functions();

// Null if the library has no such function.
const Builtin* builtin(std::string_view name);
Datum call_builtin(Run& run, std::string_view name, Data operands);

}  // namespace rewrite::reference
