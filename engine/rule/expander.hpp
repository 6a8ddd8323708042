#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "front/builder.hpp"
#include "rule/match.hpp"
#include "support/assign.hpp"

namespace rewrite {

// An Error that must reach the user. Any other only keeps a rule from firing.
class LimitError : public Error {
 public:
  using Error::Error;
};

// Makes the term that a Template stands for in a Match, through the Builder. Directed rewriting runs it at
// each firing. Saturation runs it once for each shape of a rule, with variables for what will be matched.
// It throws an Error where the types do not fit, or a `$` form has no value.
//
// Its methods are in expander.cpp (names and `...`), expand_nodes.cpp and expand_forms.cpp.
class Expander {
 public:
  Expander(Program& program, Match& match);
  virtual ~Expander() = default;

  // For the result. A variable is bound at one place, so a capture that is used again is copied.
  Term right_side();
  // Only to be looked at: it holds the captures themselves.
  Term view(const Template& part);
  // What a `$` form is asked about: a variable of the rule as it was captured, or any expression.
  Captured subject(const Template& part);

  // Calls `visit` for each operand, with each `...` written out. Stops when it returns false.
  template <class Visit>
  bool for_each(Slice<Template> parts, const Visit& visit) {
    return std::ranges::all_of(parts, [&](const Template& part) {
      if (part.sort != Template::Sort::Repeat) return visit(part);
      const std::size_t count = repetitions(part);
      for (const Assign restored(repetition_, 0); repetition_ < count; ++repetition_) {
        if (!visit(part.operands[0])) return false;
      }
      return true;
    });
  }

  // What the right side itself calls.
  SmallVector<const Function*> called;

 protected:
  // What is to stand in the result for a captured term.
  virtual Term prepare(const Captured& captured, int /*slot*/) { return captured.term; }
  // The value of a `$` form that asks about the match.
  virtual Term answer(const Template& question) = 0;
  // The value of a call that a Callable answers.
  virtual Term consult(Term call) { return call; }
  virtual Term evaluate(Term term);
  virtual std::int64_t constant_integer(Term term);
  virtual Term replace(Term whole, Term part, Term value);

  Term expand(const Template& part);
  // Nothing if it is not closed, or traps.
  std::optional<Term> constant(Term term);
  Position at() const { return match_.root ? match_.root.position() : Position(); }

  Program& program_;
  Graph& graph_;
  Match& match_;

 private:
  // expander.cpp
  Terms expand_all(Slice<Template> parts);
  Captured& element_of(const Template& capture);
  Term capture(const Template& part);
  Term placed(Captured& captured, int slot, bool with_binders);
  Term local(const Template& part) const;
  std::size_t repetitions(const Template& repeat);
  Type instantiate(Type type) const;

  // expand_nodes.cpp
  Term node(const Template& part);
  Term call(const Template& part);
  Term apply(const Template& part);
  Term stream(const Template& part);
  Term let(const Template& part);
  Term unpack(const Template& part);
  Term loop(const Template& part);
  Term join(const Template& part);
  Terms operands_and_names(Slice<Template> parts, Builder::Names& names);
  Terms parameters(Slice<Template::Binder> binders);
  Slice<Term> bind(const Template::Binder& binder, Slice<Type> types, Slice<Term> values = {});

  // expand_forms.cpp
  Term form(const Template& part);
  std::size_t count(Slice<Template> parts);
  std::size_t iota(const Template& part);
  Term nth(const Template& part);
  Term substitution(const Template& part);
  Term results(const Template& part);
  Term unfold(const Template& part);

  Builder builder_;
  std::vector<Terms> locals_;
  // Recent terms with their literal values, since a rule computes the same ones at each firing.
  std::array<std::pair<Term, Term>, 32> constants_;
  std::size_t repetition_ = 0;
  bool is_placing_ = false;
  Term upstream_;  // the stage before the one that is being made
};

}  // namespace rewrite
