#pragma once

#include <vector>

#include "front/meta_operator.hpp"
#include "match/pattern.hpp"
#include "match/scope.hpp"

namespace rewrite {

// What a guard such as `($def f)` asks of a function and of nothing else. Null for any other form.
using FunctionQuestion = bool (*)(const Function&);
FunctionQuestion function_question(MetaOperator which);

// Conditions that a rule's pattern and guard put on the root of a match, and that take a few instructions
// to test. Rules like `(f x)` and `(let (v x) (b v))` are tried at nearly every node, and nearly always
// fail; the screen spares the Matcher those attempts. It never refuses a term at which the rule would fire.
class Screen {
 public:
  explicit Screen(const CompiledRule& rule);

  // A call passes the screen if its callee does, and then the call itself.
  bool admits(const Function& callee) const;
  // The term must be of the kind that the pattern starts with.
  bool admits(Term term, const Scope& scope) const;

 private:
  enum class Test : std::uint8_t {
    Callee,  // is `model`'s

    OneOperand,        //
    ConstantOperands,  //
    TrivialValue,      // of a let
    UsedAtMostOnce,    // the variables of a let
    Unused,            // likewise
    TupleValue,        // of a let
    BareBody,          // of a let, may be no more than its variable
  };
  struct Check {
    Test test;
    Term model;
  };

  void add_named_call(const Pattern& root);
  void add_condition(const CompiledRule& rule, const Pattern& root, const Guard& guard, bool expected);
  static bool passes(const Check& check, Term term, const Scope& scope);

  std::vector<Check> checks_;
  // What a rule like `(f x)` asks of the function, each with the answer that it wants.
  std::vector<std::pair<FunctionQuestion, bool>> questions_;
  Type result_;
};

}  // namespace rewrite
