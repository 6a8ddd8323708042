#pragma once

#include <functional>
#include <optional>

#include "front/program.hpp"
#include "testing/verdict.hpp"

namespace rewrite {

// Compiles a closed term and runs it. Gives what it printed and then its value as an expression, or nothing
// if the run failed. C++ that does not compile is an Error.
using NativeRunner = std::function<std::optional<std::string>(Term)>;

// Compares an edef's `:cpp` with its `:means`, on the made-up inputs for which the latter gives a value.
Verdict check_edef(Program& program, const Declaration& edef, std::uint64_t seed, std::int64_t inputs,
                   const NativeRunner& run_native);

}  // namespace rewrite
