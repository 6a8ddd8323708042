#pragma once

#include "support/arena.hpp"
#include "support/containers.hpp"
#include "support/symbol.hpp"

namespace rewrite {

// Symbols for text that comes and goes, such as the names in a caller's terms. One that the process does not
// have already lives only as long as this.
class LocalSymbols {
 public:
  Symbol get(std::string_view text);

 private:
  Arena arena_;
  Map<std::string_view, Symbol> symbols_;
};

}  // namespace rewrite
