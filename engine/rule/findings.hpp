#pragma once

#include <optional>

#include "eval/interpreter.hpp"
#include "front/rule.hpp"

namespace rewrite {

// The value of one fact, and the `infer` that last improved it.
struct Found {
  Value value;
  const Rule* by = nullptr;
  std::uint32_t specimen = 0;  // for proofs: the term of its class that it was found of
};

// The facts that are known of one term or class.
struct Findings {
  SmallVector<Found, 2> all;

  // Null if it is unknown.
  const Found* find(Symbol fact) const;
};

// Combines findings, in either strategy.
class Merger {
 public:
  explicit Merger(Program& program) : program_(program) {}

  // Returns whether that changed anything. Values that disagree, with no `:merge`, are a LimitError at `at`.
  bool add(Findings& known, const Found& found, Type subject, Position at);

 private:
  std::optional<Value> merged(const Found& first, const Found& second, Type subject, Position at);

  Program& program_;
  std::optional<Interpreter> interpreter_;
};

}  // namespace rewrite
