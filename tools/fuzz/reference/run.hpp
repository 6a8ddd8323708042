#pragma once

#include "datum.hpp"
#include "reference.hpp"

namespace rewrite::reference {

// Thrown to end a run.
struct Stop {
  Outcome::End end;
};

// Note [Probing]
// An empty vector has a type of elements, and a sum of no terms is the zero of some type, though no function
// was called. The evaluator has no type checker, so it finds such a type by a probe: it runs the expression
// with no effects, traps or second turns of a loop, and takes either branch of an `if` that gives a value.
class Run {
 public:
  using Computation = std::function<Datum()>;

  explicit Run(const Options& given) : options(given) {}

  void spend(std::int64_t steps = 1);
  void print(const std::string& text);
  Datum rounded(double number) const;

  bool is_probing() const { return probes_ > 0; }
  // The blank of what it would give.
  Datum probe(const Computation& computation);

  void check_assertion(bool holds) const;
  // Traps unless it holds, or this is a probe.
  void require(bool holds) const;
  // Traps, or gives what stands for the result of a failed `index` or division.
  Datum failed(const Datum& blank_result) const;
  // Computes an element of a vector, or what decides its elements; see Leniency.
  Datum element(const Computation& computation);
  // The variant of what stands for the elements that an `assert` has just stopped. Throws that on if there
  // is none.
  int excuse(const Stop& stop);

  const Options& options;
  Outcome outcome;

 private:
  int probes_ = 0;
  std::optional<std::size_t> output_at_first_assert_;
};

}  // namespace rewrite::reference
