#pragma once

#include <optional>
#include <string>
#include <vector>

#include "front/program.hpp"

namespace rewrite {

// A place in a running program, and the values that passed it.
struct Probe {
  std::string name;
  std::string code;
  Position position;
  bool is_tap = false;
  std::int64_t count = 0;
  std::vector<std::string> first;  // the first few
};

// Probes that values flow through in turn: nested calls on vectors, or the stages of a stream.
struct Flow {
  std::string function;
  bool is_fused = false;
  std::vector<Probe> probes;
};

// One run of a program, watched.
struct Recording {
  std::vector<Flow> flows;
  std::string output;
  std::optional<Problem> trap;
  bool is_cut_short = false;  // it ran out of steps
};

// Runs a closed term over the functions as they now stand. If it is a named entry, its value ends the output.
Recording record(Program& program, Term entry, bool prints_result, std::int64_t most_steps);

}  // namespace rewrite
