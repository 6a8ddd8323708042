#pragma once

#include <vector>

#include "counterexample/choices.hpp"
#include "eval/value.hpp"
#include "ir/term.hpp"

namespace rewrite {

// What sort of numbers to make.
struct Palette {
  bool single_precision = false;
  // Only Floats that are small multiples of 1/8, for code that may be rounded differently.
  bool tame = false;
  // The literals of the code under test, at and around which it is likely to change its behaviour.
  std::vector<std::int64_t> integers;
  std::vector<double> floats;
  // Those of the Integers that could be the length of a vector longer than is made by chance.
  std::vector<std::int64_t> lengths;

  // Also those of the user's functions that the term calls.
  void add_literals(Term term, bool as_lengths = false);
};

// Makes values of types that hold no function.
class ValueGenerator {
 public:
  // How many elements a value may have. A constant takes a node for each.
  static constexpr std::int64_t room_for_constants = 64;
  static constexpr std::int64_t room_for_inputs = 400'000;

  ValueGenerator(Choices& choices, const Palette& palette, std::int64_t room = room_for_constants)
      : choices_(choices), palette_(palette), room_(room) {}

  Value value(Type type, int depth = 0);
  // From now on every extent is the same number, and so are most Integers. Code that reads several tensors
  // in step, or in blocks, seldom gets far otherwise.
  void make_sizes_agree();

 private:
  std::int64_t integer();
  std::int64_t fresh_integer();
  double floating();
  double fresh_floating();
  std::int64_t small(std::uint64_t count);
  double tame_floating();
  std::int64_t extent(int depth);
  std::int64_t fresh_extent(int depth);
  Value tensor(Type type, int depth);

  Choices& choices_;
  const Palette& palette_;
  std::int64_t room_;
  // Equal numbers and equal sizes are rare by chance, and many rules need them.
  std::vector<std::int64_t> integers_;
  std::vector<double> floats_;
  std::vector<std::int64_t> extents_;
  std::int64_t common_size_ = 0;  // if there is one
};

}  // namespace rewrite
