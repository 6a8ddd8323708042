#pragma once

#include "inspect/html.hpp"
#include "inspect/phase_history.hpp"

namespace rewrite {

// A tab for each phase, with what it changed and the rules that fired in it.
void write_phases(Html& html, const PhaseHistory& history, const Sources& sources);

}  // namespace rewrite
