#pragma once

#include <optional>

#include "ir/graph.hpp"
#include "prepare/linear.hpp"
#include "support/id_map.hpp"

namespace rewrite::backend {

// An inequality between Integers: `low + gap <= high`.
struct Comparison {
  Term low;
  Term high;
  int gap = 0;
};
// What `condition` says when it has the value `truth`, if it is one of `lt lte gt gte`.
std::optional<Comparison> comparison_of(Term condition, bool truth);

// A loop whose body starts by testing whether to go on.
struct Head {
  Term test;
  bool goes_on_if = true;
  Term body;
  Term exit;  // does not jump back
};
std::optional<Head> head_of(Term loop);

Term initial_of(Term loop, Term variable);

// Whether each path through `body` jumps back to the label.
bool only_jumps_to(Term body, Term label);

// Where the variables of a normalised function get their values.
class Flow {
 public:
  explicit Flow(Term lambda) { visit(lambda); }

  // The value of a let's variable, or null.
  Term definition(Term variable) const;
  // Looks through let variables.
  Term resolve(Term term) const;

  // The `(add variable c)` or `(sub variable c)` that each jump gives a loop's variable, or null.
  Term step(Term variable) const;
  // The amount that it adds.
  std::int64_t step_amount(Term step) const;

  // How a loop's variable can change. An Integer moves by constant steps, and a tensor keeps its size.
  struct Drift {
    bool rises = false;
    bool falls = false;
    bool may_wrap = false;         // some step is not a single one under a test that leaves room for it
    std::optional<Interval> step;  // what one turn can add, unless an inner loop moves it
  };
  std::optional<Drift> drift(Term variable) const;
  // The variable of the loop whose size the loop's result has, or null.
  Term result_sized_as(Term loop) const;

 private:
  struct Sources {
    Term initial;  // null for a join point
    Terms jumps;
  };
  struct Search {
    Term variable;
    Drift drift;
    bool repeats = false;
    Interval moved{Interval{}.high, Interval{}.low};  // empty at first
    Map<Term, Wide> seen;                             // with the offset at which it was met
    int budget = 400;
  };

  void visit(Term term);
  void visit_where(Term condition, bool truth, Term term);
  bool derives(Term term, Wide offset, Search& search) const;
  bool all_derive(const Sources& sources, Wide offset, Search& search) const;
  // The operand that an `add` or `sub` of a literal changes, or null.
  Term stepped(Term term) const;

  IdMap<Term, Term> definitions_;
  Map<Term, Term> binders_;  // of labels
  Map<Term, Sources> sources_;
  Map<std::pair<Term, std::int64_t>, int> room_;  // how many enclosing tests leave a variable room for a step
  Set<Term> wrapping_steps_;
};

}  // namespace rewrite::backend
