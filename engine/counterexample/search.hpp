#pragma once

#include "counterexample/instances.hpp"
#include "match/rule_set.hpp"
#include "support/assign.hpp"

namespace rewrite {

struct Counterexample {
  std::string summary;
  std::string details;  // whole lines
};

// What one variable of a rule on scalars stands for.
struct ScalarOperand {
  Value value;
  bool traps = false;
  bool prints = false;
};

// Looks for a term on which a rule fires, and inputs on which that breaks a promise.
class Search {
 public:
  Search(Program& program, Catalogue& catalogue, const Rule& rule, std::uint64_t seed);

  // Each of these tries about `count` inputs.
  std::optional<Counterexample> on_made_up_terms(std::int64_t count);
  std::optional<Counterexample> on_examples(Slice<Change> examples, std::int64_t count);
  // With these values of the rule's variables.
  std::optional<Counterexample> at(const TypeBindings& types, Slice<ScalarOperand> operands);

  bool has_fired() const { return tried_ > 0; }
  // On how many inputs both sides gave a value.
  std::int64_t agreed() const { return agreed_; }
  // Why there were none.
  std::string obstacle() const;

 private:
  using Source = std::function<std::optional<Instance>(Choices&)>;

  std::optional<Counterexample> on_made_up_terms(const CompiledRule& direction, std::int64_t count);
  std::optional<Instance> like(Change example, Choices& choices);
  std::optional<Counterexample> try_inputs(const Source& source, const Tape& made_of,
                                           const Instance& instance, std::int64_t count);
  Counterexample shrunk(const Source& source, Tape made_of, Tape inputs);
  Counterexample describe(const Instance& instance, const Comparison& comparison);
  void note(const Comparison& comparison);

  Program& program_;
  Assign<Limits> limits_;
  Catalogue& catalogue_;
  const Rule& rule_;
  RuleSet directions_;
  Palette palette_;
  Comparer comparer_;
  std::mt19937_64 random_;
  std::int64_t tried_ = 0;
  std::int64_t agreed_ = 0;
  std::string no_meaning_;
  std::string refusal_;
};

}  // namespace rewrite
