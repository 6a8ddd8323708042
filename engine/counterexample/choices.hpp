#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <random>
#include <vector>

namespace rewrite {

// Note [Shrinking]
// Every generator takes its decisions from Choices, and makes the simplest thing of a 0. So a failure is
// shrunk by making its recorded decisions fewer and smaller, and one shrinker serves types, functions and
// values alike.
using Tape = std::vector<std::uint64_t>;

// Replays a tape, and then goes on at random or, without a source of randomness, with zeros.
class Choices {
 public:
  explicit Choices(Tape replayed, std::mt19937_64* random = nullptr)
      : replayed_(std::move(replayed)), random_(random) {}

  // A `count` of 0 stands for 2^64.
  std::uint64_t below(std::uint64_t count) {
    const std::size_t next = taken_.size();
    const std::uint64_t bits = next < replayed_.size() ? replayed_[next]
                               : random_ != nullptr    ? (*random_)()
                                                       : 0;
    return taken_.emplace_back(count == 0 ? bits : bits % count);
  }
  // The same, where 0 selects the edge cases.
  std::uint64_t below_unless_early(std::uint64_t count) { return below(is_early ? 1 : count); }
  bool one_in(std::uint64_t count) { return below(count) == count - 1; }
  template <class Range>
  auto pick(const Range& range) {
    return range[below(std::size(range))];
  }

  // The source of randomness, if the next choice would come from it.
  std::mt19937_64* chance() const { return taken_.size() >= replayed_.size() ? random_ : nullptr; }
  // Replays this tape next.
  void follow(const Tape& next) {
    replayed_ = taken_;
    replayed_.insert(replayed_.end(), next.begin(), next.end());
  }

  const Tape& taken() const { return taken_; }

  bool is_early = false;

 private:
  Tape replayed_;
  std::mt19937_64* random_;
  Tape taken_;
};

bool is_simpler(const Tape& first, const Tape& second);

// A simpler tape that still fails. `fails` gives the choices that it took, or nothing if all went well.
Tape shrink(Tape tape, const std::function<std::optional<Tape>(const Tape&)>& fails);

}  // namespace rewrite
