#pragma once

#include "derive/columns.hpp"

namespace rewrite::derive {

// The two sweeps of one block, written from its last step to its first. By the time that a step is placed,
// all that could read it on the way back has been written, so it is known whether its value must be at hand
// then.
class Frame {
 public:
  // The sweeps of a joint block follow each other, so the way back sees every variable. The way forward has
  // only what that needs, and what else is `wanted` comes last.
  static Frame joint(Slice<Term> wanted, Columns* columns);
  // Those of a branch, a loop's body or a routine are apart. The way back gets `saved`, and computes cheap
  // values again.
  static Frame apart(const Block& block, Slice<Term> binders, const Variables& changing);

  bool is_joint() const { return changing_ == nullptr; }
  void need(Term term) { needed_.add_free_in(term); }
  bool needs(Slice<Term> variables);
  bool wants(Slice<Term> variables) const { return wanted_.has_any(variables); }

  // Puts a binding ahead of those placed so far. One that `is_repeated` on the way back has its asserts
  // there.
  void place(Binding binding, bool is_repeated = false);
  // Something more for the way forward, to be placed at the next flush().
  void add_forward(Binding binding);
  void flush();

  Code forward() const { return {forward_.rbegin(), forward_.rend()}; }
  // With all that comes before it in the same place, and all that comes after.
  Code way_back() const;

  Code backward;
  Terms saved;
  // What holds the tape ahead of the steps placed so far, and at the end of the block. See Note [Tape].
  Terms tape;
  Terms final_tape;

 private:
  bool is_cheap(Term value) const;

  const Variables* changing_ = nullptr;
  Columns* columns_ = nullptr;
  Variables local_;
  Variables far_;  // the ends of long chains of cheap steps
  Variables needed_;
  Variables wanted_;
  std::size_t seen_ = 0;  // of `backward`, by needed_
  Code pending_;
  // These three are last first.
  Code forward_;
  Code again_;
  Code late_;
};

}  // namespace rewrite::derive
