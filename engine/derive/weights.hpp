#pragma once

#include "derive/activity.hpp"
#include "derive/frame.hpp"
#include "derive/subject.hpp"

namespace rewrite::derive {

// The weight that each variable has gathered so far on the way back, as an atom. One that has none counts as
// zero.
//
// Note [Rows]
// The weight on a tensor is added to in place. A row, which is a tensor that `index` gives, has no weight of
// its own: whatever is added to it goes straight into the weight on the tensor that it is part of. A loop
// that reads only one row of a tensor takes that row's weight out for as long as it runs.
class Weights {
 public:
  Weights(Subject& subject, Activity given)
      : activity(std::move(given)), subject_(subject), writer_(subject.writer) {}

  void note_rows(const Block& block);
  // The variable whose weight holds this one's.
  Term holder(Term variable) const;

  Term find(Term variable) const;
  Term or_zero(Term variable);
  // With null, the variable has none.
  void set(Term variable, Term weight);
  // Gives the variable a new variable for its weight.
  Term renew(Term variable);

  // Constants and null weights are passed over.
  void add(Slice<Term> variables, Slice<Term> weights);
  // Of a call of `index`, from the scalars that it gave.
  void add_to_element(const Step& read);

  // What a loop has to carry to reach these variables.
  Terms carried_for(Slice<Term> variables) const;
  // Runs the action while the rows among the variables, which must have different holders, hold their own
  // weights.
  void lend(Slice<Term> variables, const std::function<void()>& action);

  Activity activity;
  Frame* frame = nullptr;  // where the code goes

 private:
  struct Row {
    Term tensor;
    Term index;
    std::size_t leaf;  // of the weight on the element
  };

  bool is_part(Term variable) const { return rows_.contains(variable) && !weights_.contains(variable); }
  void change(Term variable, const std::function<Term(Term)>& changed);
  void change_element(Term tensor, Term index, const std::function<void(Terms&)>& change_leaves);
  Term index_of(const Step& read);

  Subject& subject_;
  Writer& writer_;
  Map<Term, Term> weights_;
  Map<Term, Row> rows_;
};

}  // namespace rewrite::derive
