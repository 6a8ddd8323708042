#pragma once

#include "prepare/flow.hpp"
#include "prepare/linear.hpp"
#include "prepare/module.hpp"

namespace rewrite::backend {

// One dimension of the check that an `index`, a `set` or an `$in_bounds` makes.
struct BoundsCheck {
  Term call;
  std::size_t dimension = 0;
  Term index;
  Term limit;  // the tensor, or the size in this dimension
};
// Empty for any other term.
std::vector<BoundsCheck> bounds_checks(Term term);

// Range analysis: what is known about Integers and tensor sizes at one point of a routine. Its user
// tells it what it passes on the way there, and asks which checks are needed and what cannot wrap.
class Ranges {
 public:
  Ranges(const Module& module, const Flow& flow) : module_(module), flow_(flow) {}

  struct Mark {
    std::size_t inequalities;
    std::size_t values;
  };
  Mark mark() const { return {known_.mark(), trail_.size()}; }
  void restore(Mark mark);

  void define(Term variable, Term value);
  void assume(Term condition, bool truth);
  void assume(const BoundsCheck& check);
  // The call has given a value, so its own checks have passed.
  void assume_passed(Term call);
  // What holds of a loop's variables at the start of each iteration.
  void assume_invariants(Term loop);

  Interval bounds(Term term) { return known_.bounds(value(term)); }
  // Of its limit.
  Interval bounds(const BoundsCheck& check) { return known_.bounds(limit(check)); }
  // The value of a condition, if it is known and need not be evaluated.
  std::optional<bool> decide(Term condition);
  bool proves(const BoundsCheck& check);
  // Of an `add`, `sub`, `mul` or `neg`.
  bool cannot_wrap(Term call);

 private:
  // An Integer term, with the dimension `whole`; or a dimension of a tensor, or a component of a size.
  using Key = std::pair<Term, int>;
  static constexpr int whole = -1;
  struct Counter {
    Term variable;
    Linear initial;
    Interval step;
  };

  Linear value(Term term, int dimension = whole);
  Linear limit(const BoundsCheck& check);
  Linear compute(Term term, int dimension);
  std::optional<Linear> exact_result(Term call);
  std::optional<Linear> part(Term term, int dimension);
  Linear unknown(Term term, int dimension);
  void constrain(const Linear& result, Term term);
  void constrain_choice(const Linear& result, Term choice);
  void constrain(const Linear& result, Interval range);
  std::optional<Interval> product(Term call);
  std::optional<Wide> assume_tested(const Counter& counter, Term loop, const Head& head);
  void assume(Term condition, bool truth, int& budget);
  void remember(Key key, Linear value);

  const Module& module_;
  const Flow& flow_;
  Inequalities known_;
  Map<Key, Linear> values_;
  std::vector<Key> trail_;
  Map<std::pair<std::uint32_t, int>, std::pair<Term, Linear>> unknowns_;  // by structural hash
};

}  // namespace rewrite::backend
