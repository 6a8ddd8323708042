#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "generator.hpp"
#include "rewrite/job.hpp"

namespace rewrite::fuzz {

// The options under which samples are compared.
struct Setting {
  bool single_precision = false;
  bool parallel = false;
  std::optional<Arguments> arguments;
  bool as_for_cpp = false;      // the interpreter runs what the emitter would be given
  bool read_back = true;        // the output of `opt` is compared too
  std::string until;            // the last phase of the text that is read back
  bool optimise_again = false;  // that text
  bool native = false;          // the C++ is compared too
  bool optimise_native = true;
  bool differentiates = false;  // the samples are for compare_derivatives()

  // The command's options for it.
  std::string describe() const;
};

// Mostly the defaults, and each of the other options now and then.
Setting setting_for(std::uint64_t batch);

struct Fault {
  std::string kind;  // stays the same while the program is reduced
  std::string details;
};

// Of programs: how they ended in the reference evaluator, and how many ran as C++.
struct Counts {
  int finished = 0;
  int trapped = 0;
  int too_long = 0;
  int compiled = 0;
};

struct Comparison {
  Counts counts;
  std::optional<Fault> fault;
};

// Runs the samples at -O0, optimised, and read back from `opt`, and holds each run to what the reference
// evaluator says. They are read as one file, which shares the cost of loading and of the C++ compiler.
Comparison compare(std::span<const Sample> samples, const Setting& setting);

}  // namespace rewrite::fuzz
