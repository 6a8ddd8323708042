#pragma once

#include <string>
#include <vector>

#include "inspect/phase_history.hpp"
#include "inspect/recording.hpp"

namespace rewrite {

struct TapReport {
  std::vector<const SourceFile*> files;
  Recording written;
  Recording optimised;
  std::vector<PhaseHistory::Snapshot> phases;  // the last is the optimised program
};

// One HTML page that needs no other file.
std::string tap_page(const TapReport& report, const Sources& sources);

}  // namespace rewrite
