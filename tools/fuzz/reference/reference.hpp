#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/arena.hpp"
#include "syntax/form.hpp"

// A second judge of what a program means: a naive evaluator that runs the text as it was read. It shares
// nothing with the engine but the reader, and has a library of its own, written from the manual. It knows the
// forms and functions that generated programs use, and trusts that a program is well typed.
namespace rewrite::reference {

// How to go on past the work whose trap the optimiser may skip: a failed `index` or division, and an element
// of a vector in which an `assert` fails. Each gives a made-up value instead.
struct Leniency {
  int variant = 0;  // which value; 0 is the type's dummy
  // Only the `assert`s that fail ahead of any further output get that value, and all else the dummy.
  bool first_asserts_only = false;
};

struct Options {
  bool single_precision = false;
  std::int64_t steps = 100'000;
  std::optional<Leniency> leniency;
  std::string counted;  // the name of a declaration, whose calls are counted
};

struct Outcome {
  enum class End : std::uint8_t { Finished, FailedAssert, OtherTrap, TooLong };

  End end = End::Finished;
  std::string output;
  std::int64_t steps = 0;  // expressions, calls and elements
  std::int64_t counted_calls = 0;
  bool is_wild = false;  // a derivative met a number that is huge, or is none
};

using Declarations = std::multimap<std::string, const Form*, std::less<>>;

class Text {
 public:
  // Throws an Error if it cannot be read.
  explicit Text(const std::string& text);

  // Calls a def that has no parameters. Throws std::runtime_error at what the evaluator does not know.
  Outcome run(const std::string& entry, const Options& options = {}) const;

 private:
  Sources sources_;
  Arena arena_;
  Declarations declarations_;
};

}  // namespace rewrite::reference
