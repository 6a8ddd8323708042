#pragma once

#include <deque>

#include "derive/callees.hpp"
#include "derive/specialiser.hpp"

namespace rewrite::derive {

// Turns terms into Blocks: inlines calls, takes values apart into leaves, and makes `if`s and `while`s of
// jumps.
//
// Note [Changing tensors]
// The reverse sweep reads a tensor again rather than save its elements. That would force a copy at every turn
// of a loop which updates the tensor in place. So such tensors are marked, and a `build` or a sum that reads
// one becomes a loop, which saves what it has read.
class Flattener {
 public:
  Flattener(Writer& writer, Specialiser& specialiser, Callees& callees)
      : writer_(writer), graph_(writer.graph), specialiser_(specialiser), callees_(callees) {}

  // The body of a Lambda, given the leaves of its argument.
  Block flatten(Term lambda, Slice<Term> argument);
  // The same for an entry of the table, in which the call that it is about is not made again.
  Block flatten_entry(const Function& entry, const Step& call, Slice<Term> tangents);

  // Takes apart the variables that are bound outside what has been flattened.
  Code prologue;
  Variables changing;
  // Whether a weight may come out longer than its tensor; see derivatives/tensors.rules.
  bool has_long_weights = false;

 private:
  // A way to leave a term: by a jump, or without a label by giving a value.
  struct Exit {
    Term label;
    Terms values;
  };
  struct Outcome {
    SmallVector<Exit, 1> exits;
    Term tag;  // says which was taken, if there are several

    const Exit* find(Term label) const;
  };
  using Region = std::function<Outcome()>;

  // flattener.cpp
  Outcome outcome(Term term);
  Terms value(Term term, Symbol name = {});
  Terms values(Slice<Term> terms);
  Terms data(Term term);
  Terms call(Term term);
  Terms call_on_leaves(Function& callee, const Terms& inputs);
  Terms tabulate(Term term);
  bool needs_turns(Term lambda) const;
  const Routine& routine(Function& function);
  void note_changing(Slice<Term> leaves);
  void bind(Slice<Term> variables, Slice<Term> leaves);
  Terms new_leaves(Slice<Term> variables);
  Block in_block(const std::function<Terms()>& fill);
  Terms add(Step step, Term value, Slice<Type> types);

  // control.cpp
  Outcome branch(Term condition, const Region& then, const Region& otherwise);
  Outcome loop(Term term);
  Outcome tagged_loop(Term term, Step step);
  Terms add_loop(Step step);
  Outcome join(Term term);
  Term has_tag(Term tag, Term label);
  Term tag_of(Term label);
  Term tag_of(const Outcome& outcome);

  Writer& writer_;
  Graph& graph_;
  Specialiser& specialiser_;
  Callees& callees_;
  Map<std::uint32_t, Terms> leaves_;  // of each variable, by its id
  Map<Term, std::int64_t> tags_;
  std::deque<Routine> routines_;
  Map<const Function*, const Routine*> routine_of_;
  Block* block_ = nullptr;
  Symbol name_;  // for the variables of the next step
  const Step* known_call_ = nullptr;
  bool is_in_recursion_ = false;
};

}  // namespace rewrite::derive
