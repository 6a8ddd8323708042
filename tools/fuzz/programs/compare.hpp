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
  std::string until;            // the last phase of the text that is read back
  bool optimise_again = false;  // that text
  bool native = false;          // the C++ is compared too
  bool optimise_native = true;

  // The command's options for it.
  std::string describe() const;
};

// Mostly the defaults, and each of the other options now and then.
Setting setting_for(std::uint64_t batch);

struct Fault {
  std::string kind;  // stays the same while the program is reduced
  std::string details;
};

struct Comparison {
  int finished = 0;  // at -O0; the others trapped or ran too long, and need only end in good order
  std::optional<Fault> fault;
};

// Runs the samples at -O0, optimised, and read back from `opt`, and holds each run to the optimiser's
// promises. They are read as one file, which shares the cost of loading and of the C++ compiler.
Comparison compare(std::span<const Sample> samples, const Setting& setting);

}  // namespace rewrite::fuzz
