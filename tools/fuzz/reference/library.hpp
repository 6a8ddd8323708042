#pragma once

#include <string_view>

#include "run.hpp"

namespace rewrite::reference {

using Builtin = std::function<Datum(Run&, const Datum&)>;
using Builtins = std::map<std::string, Builtin, std::less<>>;

// On numbers, truth values and Optionals. Arithmetic also takes the vectors that Knossos gives it.
Builtins scalar_functions();
Builtins tensor_functions();

// The first and second derivatives of a function of a and b.
struct Partials {
  double a, b, aa, ab, bb;
};

// The result of an operation on Floats, with the derivatives that follow from those of its operands.
Datum chained(Run& run, const Datum& result, const Datum& x, double first, double second);
Datum chained(Run& run, const Datum& result, const Datum& a, const Datum& b, const Partials& by);
Datum chained(Run& run, std::string_view name, const Datum& result, const Datum& x);
Datum chained(Run& run, std::string_view name, const Datum& result, const Datum& a, const Datum& b);
Datum show_derivatives(Run& run, const Datum& in);

// Null if the library has no such function.
const Builtin* builtin(std::string_view name);
Datum call_builtin(Run& run, std::string_view name, Data operands);

}  // namespace rewrite::reference
