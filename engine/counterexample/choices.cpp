#include "counterexample/choices.hpp"

#include <algorithm>

namespace rewrite {
namespace {

class Shrinker {
 public:
  Shrinker(Tape tape, const std::function<std::optional<Tape>(const Tape&)>& fails)
      : best_(std::move(tape)), fails_(fails) {}

  Tape run() {
    for (Tape before; before != best_ && attempts_left_ > 0;) {
      before = best_;
      for (std::size_t i = 0; i < best_.size() && attempts_left_ > 0; ++i) {
        for (const std::size_t length : {8, 4, 3, 2, 1}) remove(i, length);
        lower(i);
      }
    }
    return best_;
  }

 private:
  bool attempt(const Tape& tape) {
    if (attempts_left_-- <= 0) return false;
    const std::optional<Tape> taken = fails_(tape);
    if (!taken || !is_simpler(*taken, best_)) return false;
    best_ = *taken;
    return true;
  }

  // The choice before a run of them is often their count, or the decision to make them at all.
  void remove(std::size_t first, std::size_t length) {
    if (first + length > best_.size()) return;
    Tape tape = best_;
    const auto start = tape.begin() + static_cast<std::ptrdiff_t>(first);
    tape.erase(start, start + static_cast<std::ptrdiff_t>(length));
    if (attempt(tape) || first == 0 || tape[first - 1] == 0) return;
    --tape[first - 1];
    attempt(tape);
  }

  void lower(std::size_t index) {
    const auto set = [&](std::uint64_t value) {
      if (index >= best_.size() || value >= best_[index]) return false;
      Tape tape = best_;
      tape[index] = value;
      return attempt(tape);
    };
    if (set(0) || set(1) || set(2)) return;
    while (index < best_.size() && (set(best_[index] / 2) || set(best_[index] - 1))) continue;
  }

  Tape best_;
  const std::function<std::optional<Tape>(const Tape&)>& fails_;
  int attempts_left_ = 2000;
};

}  // namespace

bool is_simpler(const Tape& first, const Tape& second) {
  return first.size() != second.size() ? first.size() < second.size() : first < second;
}

Tape shrink(Tape tape, const std::function<std::optional<Tape>(const Tape&)>& fails) {
  return Shrinker(std::move(tape), fails).run();
}

}  // namespace rewrite
