#pragma once

#include "derive/steps.hpp"

namespace rewrite::derive {

// A variable is active if it depends on what is varied, and what is asked for depends on it. All others are
// constants, which add nothing to a derivative, not even a NaN.
class Activity {
 public:
  // `used` are those of the asked that no caller discards.
  Activity(const Block& block, Slice<Term> varied, Slice<Term> asked, Slice<Term> used = {});

  bool is_active(Term atom) const;
  bool is_active(const Step& step) const;
  // Whether only choices lead from it to a result. Its weight may then be a zero that stands for none.
  bool may_be_discarded(Term variable) const { return !used_.contains(variable); }
  // The active variables from outside a step whose weights its blocks may add to, in order of appearance.
  Terms reached_by(const Step& step);

 private:
  Set<Term> varied_;
  Set<Term> asked_;
  Set<Term> used_;
  Map<const Step*, Terms> reached_;
};

}  // namespace rewrite::derive
