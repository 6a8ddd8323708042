#pragma once

#include <string>
#include <vector>

#include "ir/function.hpp"
#include "support/containers.hpp"

namespace rewrite {

// Thrown for a term that a Formula cannot express.
struct BeyondSolver {
  std::string reason;
};

// Terms over Integer, Bool, Float and Felt, and tuples of them, as SMT-LIB definitions. A function that
// SMT-LIB lacks, such as `exp`, is left uninterpreted: a proof holds for it all the same, but a model may
// not.
class Formula {
 public:
  // A scalar, or the components of a tuple.
  struct Symbolic {
    std::string scalar;
    std::vector<Symbolic> parts;
  };
  struct Run {
    Symbolic value;
    std::string traps;
  };

  explicit Formula(bool single_precision) : single_precision_(single_precision) {}

  // Gives the name of a constant that holds the variable's bits.
  std::string declare(Term variable);
  std::string unknown_truth();
  Run run(Term term);
  // What `eq` computes or, if `exactly`, that nothing can tell the values apart.
  static std::string equal(const Symbolic& first, const Symbolic& second, Type type, bool exactly = false);

  const std::string& definitions() const { return text_; }

 private:
  Symbolic value(Term term, const std::string& reached);
  Symbolic literal(Term term) const;
  Symbolic zero(Type type) const;
  Symbolic call(Term term, const std::string& reached);
  Symbolic argument(Slice<Term> operands, const std::string& reached);
  Symbolic enter(Term binding, const Symbolic& given, const std::string& reached);
  Symbolic choose(const std::string& condition, const Symbolic& then, const Symbolic& otherwise, Type type);

  std::string primitive(const Function& function, const Symbolic& given, const std::string& reached);
  std::string uninterpreted(const Function& function, const std::string& operands);
  void trap_if(const std::string& reached, const std::string& condition);
  std::string define(Type type, const std::string& expression);
  std::string sort(Type type) const;
  std::string floating(double number) const;
  std::string_view precision() const { return single_precision_ ? "8 24" : "11 53"; }

  bool single_precision_;
  std::string text_;
  std::string traps_;
  int names_ = 0;
  Map<Term, Symbolic> variables_;
  Set<const Function*> uninterpreted_;
};

}  // namespace rewrite
