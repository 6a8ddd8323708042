#pragma once

#include "emit/convention.hpp"
#include "emit/flow.hpp"
#include "emit/linear.hpp"

namespace rewrite::emitter {

// One dimension of the check that an `index`, a `set` or an `$in_bounds` makes.
struct BoundsCheck {
  Term call;
  std::size_t dimension = 0;
  Term index;
  Term limit;  // the tensor, or the size in this dimension
};
// Empty for any other term.
std::vector<BoundsCheck> bounds_checks(Term term, const Convention& convention);

// Range analysis: what is known about Integers and tensor sizes at the point being written. The writer
// tells it what it passes on the way there, and asks which checks are needed and what cannot wrap.
class Ranges {
 public:
  Ranges(const Flow& flow, const Convention& convention) : flow_(flow), convention_(convention) {}

  struct Mark {
    std::size_t inequalities;
    std::size_t values;
  };
  Mark mark() const { return {known_.mark(), trail_.size()}; }
  void restore(Mark mark);

  void define(Term variable, Term value);
  void assume(Term condition, bool truth);
  void assume(const BoundsCheck& check);
  // The term has been evaluated, so the checks that it was certain to make have passed.
  void assume_evaluated(Term term);
  void assume_index(Term variable, Term size);
  // What holds of a loop's variables at the start of each iteration.
  void assume_invariants(Term loop);

  Interval bounds(Term term) { return known_.bounds(value(term)); }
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
  void remember(Key key, Linear value);

  const Flow& flow_;
  const Convention& convention_;
  Inequalities known_;
  Map<Key, Linear> values_;
  std::vector<Key> trail_;
  Map<std::pair<std::uint32_t, int>, std::pair<Term, Linear>> unknowns_;  // by structural hash
};

}  // namespace rewrite::emitter
