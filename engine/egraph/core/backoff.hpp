#pragma once

#include <cstdint>
#include <limits>

namespace rewrite::egraph {

// Keeps one rule from crowding out the others. A rule that uses up its allowance in an
// iteration sits out the next few, and comes back with twice the allowance and twice the penalty.
class Backoff {
 public:
  static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

  explicit Backoff(std::int64_t allowance) : allowance_(allowance) {}

  // Starts an iteration, and returns whether the rule takes part in it.
  bool begin_iteration() {
    work_ = 0;
    is_out_ = penalty_left_ > 0;
    if (is_out_) --penalty_left_;
    return !is_out_;
  }

  // Returns whether the rule may go on. Matches that were no news count for little, so that a rule that
  // comes back gets beyond those that it had before.
  bool count(std::int64_t matches, std::int64_t firings) {
    work_ += matches + firings * firing_weight;
    if (work_ / firing_weight < allowance_ || is_out_) return !is_out_;
    is_out_ = true;
    penalty_left_ = penalty_;
    penalty_ *= 2;
    allowance_ *= 2;
    return false;
  }

  // Whether it has missed matches of this iteration.
  bool is_out() const { return is_out_; }
  // For when no other rule has anything left to do. Returns is_out().
  bool pardon() {
    penalty_left_ = 0;
    return is_out_;
  }

 private:
  static constexpr std::int64_t firing_weight = 16;

  std::int64_t allowance_;  // in firings
  std::int64_t work_ = 0;
  std::int64_t penalty_ = 2;
  std::int64_t penalty_left_ = 0;
  bool is_out_ = false;
};

}  // namespace rewrite::egraph
