#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

namespace rewrite::backend {

// Holds sums and products of Integers without wrapping.
using Wide = __int128_t;

struct Interval {
  Wide low = std::numeric_limits<std::int64_t>::min();
  Wide high = std::numeric_limits<std::int64_t>::max();

  bool fits() const { return low >= Interval{}.low && high <= Interval{}.high; }
};

// A constant plus multiples of unknowns, over the true integers.
struct Linear {
  struct Multiple {
    std::uint32_t unknown;
    std::int64_t factor;
  };

  Wide constant = 0;
  std::vector<Multiple> multiples;  // in order of unknown, and none zero

  bool is_constant() const { return multiples.empty(); }
  // This plus `factor` times `other`; nothing if that is too long, or its numbers too large, to work with.
  std::optional<Linear> plus(const Linear& other, Wide factor = 1) const;
};

// What is known about unknowns: an interval for each, and linear inequalities among them.
class Inequalities {
 public:
  Linear unknown(Interval range = {});
  Interval bounds(const Linear& value) const;

  // Each is about `low + gap <= high`.
  void assume(const Linear& low, const Linear& high, Wide gap = 0);
  bool proves(const Linear& low, const Linear& high, Wide gap = 0) const;

  std::size_t mark() const { return trail_.size(); }
  // Forgets what has been assumed since.
  void restore(std::size_t mark);

 private:
  struct Unknown {
    Interval range;
    std::vector<Linear> facts;  // each at least 0
  };
  struct Change {
    std::uint32_t unknown;
    Interval range;
    std::size_t facts;
  };

  bool is_nonnegative(const Linear& value, int& budget, int depth) const;

  std::vector<Unknown> unknowns_;
  std::vector<Change> trail_;
};

}  // namespace rewrite::backend
