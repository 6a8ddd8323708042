#pragma once

#include <chrono>

namespace rewrite {

// One that is not running never reads the clock, and shows 0.
class Stopwatch {
 public:
  explicit Stopwatch(bool is_running = true) : is_running_(is_running) {
    if (is_running) start_ = Clock::now();
  }

  double seconds() const {
    return is_running_ ? std::chrono::duration<double>(Clock::now() - start_).count() : 0;
  }

 private:
  using Clock = std::chrono::steady_clock;

  bool is_running_;
  Clock::time_point start_;
};

}  // namespace rewrite
