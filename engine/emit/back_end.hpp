#pragma once

#include "emit/emit.hpp"
#include "statements/tree.hpp"

namespace rewrite::backend {

// Takes the module through every pass, and gives the statements of its routines, ready to be printed.
Definitions run_passes(Module& module, const EmitOptions& options);

}  // namespace rewrite::backend
