#pragma once

#include <vector>

#include "inspect/phase_history.hpp"
#include "inspect/recording.hpp"

namespace rewrite {

// All that the page of `rewrite tap` shows.
struct TapReport {
  const Sources& sources;
  std::vector<const SourceFile*> files;  // of the program
  std::vector<Position> taps;            // in those
  Recording written;
  Recording optimised;
  const SourceFile* listing = nullptr;  // the optimised program
  Map<Term, std::size_t> offsets;       // of its terms in that
  const PhaseHistory& history;
};

}  // namespace rewrite
