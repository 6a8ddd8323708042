#pragma once

#include <vector>

#include "front/program.hpp"

namespace rewrite {

// What a printed program must declare, each list in source order.
struct Needs {
  // A def is printed from its Function; anything else as it was written.
  struct Entry {
    const Declaration* declaration = nullptr;
    const Function* function = nullptr;
  };

  std::vector<const TypeDeclaration*> types;
  std::vector<Entry> functions;
};

// The roots and all that they need from outside the library. With `all_declarations`, also the program's
// own types, edefs and stages.
Needs find_needs(const Program& program, Slice<Function*> roots, bool all_declarations);

}  // namespace rewrite
