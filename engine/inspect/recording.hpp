#pragma once

#include <optional>
#include <string>
#include <vector>

#include "eval/value.hpp"
#include "front/program.hpp"
#include "inspect/flows.hpp"

namespace rewrite {

// The values that came out of a term.
struct Series {
  Symbol label;                       // of a tap
  std::int64_t count = 0;             // of values
  std::int64_t elements = 0;          // the same, but a tensor counts as its elements
  std::vector<std::int64_t> extents;  // of the first value, if it is a tensor
  std::vector<std::string> first;
  std::vector<std::string> first_elements;
};

// What one term did in a run.
struct Tally {
  bool has_run = false;
  std::int64_t starts = 0;     // of a stage
  std::vector<Series> series;  // a tap has one for each label
  bool has_more_labels = false;
  // If the run stopped while the term was at work: the elements that it had made of its vector.
  std::optional<Series> unfinished;
};

struct Output {
  std::string start;
  std::size_t size = 0;
  std::size_t hash = 0;  // of the whole
};

// One run of a program, watched.
struct Recording {
  std::vector<Flow> flows;
  Map<Term, Tally> tallies;  // for each term of the flows
  Output output;
  std::optional<Problem> trap;
  bool is_cut_short = false;  // it ran out of steps
  Term stopped_in;            // the innermost term of the flows that was at work at either, or null

  bool has_finished() const { return !trap && !is_cut_short; }
};

struct RecordOptions {
  std::span<const Value> arguments;
  bool prints_result = false;  // the entry's value ends the output
  bool traces_calls = false;
  std::int64_t most_steps = 0;
};

// Runs a closed Lambda over the functions as they now stand.
Recording record(Program& program, Term entry, std::vector<Flow> flows, const RecordOptions& options);

// Whether the two are known to print different things. One that was cut short might have printed more.
bool outputs_differ(const Recording& first, const Recording& second);

}  // namespace rewrite
