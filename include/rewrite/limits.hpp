#pragma once

#include <cstdint>

namespace rewrite {

// Bounds that turn runaway input into an error. The error names the option that raises the bound.
struct Limits {
  std::int64_t file_bytes = 256 << 20;        // --max-file-size
  std::int64_t nesting = 1'000'000;           // --max-nesting
  std::int64_t instantiation_depth = 200;     // --max-instantiation-depth
  std::int64_t rewrite_steps = 200'000;       // --max-steps: per definition and phase, plus 50 a node
  std::int64_t evaluation_steps = 1'000'000;  // --max-eval-steps: per `$eval` or guard
  std::int64_t call_depth = 1'000'000;        // --max-call-depth: the interpreter's recursion
  std::int64_t type_size = 250'000;           // --max-type-size: the parts of one type, written out
};

}  // namespace rewrite
