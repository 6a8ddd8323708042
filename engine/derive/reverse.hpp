#pragma once

#include <map>

#include "derive/weights.hpp"

namespace rewrite::derive {

// What a call does about the weight on one parameter or result of a routine.
enum class Passing : std::uint8_t { Constant, Active, Handed };

// Note [Reverse sweep]
// The steps of a block are taken from last to first, and each hands the weights on its variables to what it
// read. What the way back needs from the way forward gets there in one of four ways:
//   If           gives it as further results, with dummies for the other branch
//   Loop         saves one record for each turn in a vector
//   Build, Sum   computes it again, element by element, so there is nothing to save; but see columns.hpp
//   Invoke       pushes one record for each call onto the tape
//
// Note [Tape]
// A routine becomes two functions. The first also takes and gives the tape, which is a vector for each type
// of record, and gives the index of its own record. The second only reads the tape. Those types are known
// only once every routine has been reversed, so a derivative with routines is written twice, the first time
// to find them.
struct Reversal {
  struct Variant {
    Function* forward = nullptr;
    Function* backward = nullptr;
  };

  std::vector<Type> records;
  bool is_rehearsal = true;
  std::map<std::pair<const Routine*, std::vector<Passing>>, Variant> variants;
};

// Its methods are in reverse.cpp (blocks and calls), reverse_regions.cpp and reverse_routines.cpp.
class ReverseSweep {
 public:
  ReverseSweep(Subject& subject, Reversal& reversal, Activity activity)
      : subject_(subject),
        writer_(subject.writer),
        reversal_(reversal),
        weights_(subject, std::move(activity)) {}

  Term whole(Term weight, bool with_value);

 private:
  // A loop of the way back, less the weights from outside that it carries.
  struct Repetition {
    Terms size;
    Terms index;
    Terms state;
    Terms start;
    Terms outputs;
  };

  // reverse.cpp
  Frame& frame() const { return *weights_.frame; }
  void sweep(Frame& inner, const Block& block, Slice<Term> seeds);
  Code sweep_jointly(Frame& inner, const Block& block, Slice<Term> seeds);
  void reverse(const Step& step);
  void call(const Step& step);
  void literal_vector(const Step& step);
  Terms by_entry(const Step& step, const Entry& entry);
  Terms found(Slice<Term> variables) const;
  Terms closing_weights(Frame& inner, Slice<Term> variables);
  Terms new_tape();

  // reverse_regions.cpp
  void branch(const Step& step);
  void loop(const Step& step);
  Code counters(const Step& step, Frame& turn, Term number);
  void tabulation(const Step& step);
  void repeat(const Step& step, Repetition back, const std::function<Code(Terms& next)>& body);

  // reverse_routines.cpp
  void invoke(const Step& step);
  Reversal::Variant variant(const Routine& routine, const std::vector<Passing>& roles);
  std::size_t place_on_tape(Type record);

  Subject& subject_;
  Writer& writer_;
  Reversal& reversal_;
  Weights weights_;
  Terms tape_;  // as the way back reads it
};

}  // namespace rewrite::derive
