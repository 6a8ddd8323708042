#pragma once

#include <set>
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
  // A scalar, the components of a tuple, or the extents of a tensor, of which nothing else is known.
  struct Symbolic {
    std::string scalar;
    std::vector<Symbolic> parts;
  };
  struct Run {
    Symbolic value;
    std::string traps;
    std::string fails_assert;  // the trap is that of a user's assert
    std::string effects;       // stands for their sequence, up to the trap
  };
  // The conditions under which evaluating a variable, which stands for any term, does more than give a value.
  struct Hazards {
    std::string traps = "false";
    std::string prints = "false";
  };

  explicit Formula(bool single_precision) : single_precision_(single_precision) {}

  // Gives the name of a constant that holds the bits of a scalar.
  std::string declare(Term variable, Hazards hazards);
  std::string unknown_truth();
  Run run(Term term);
  // What `eq` computes or, if `exactly`, that nothing can tell the values apart.
  static std::string equal(const Symbolic& first, const Symbolic& second, Type type, bool exactly = false);

  const std::string& definitions() const { return text_; }

 private:
  Symbolic value(Term term, const std::string& reached);
  Symbolic unknown(Type type, std::string& name);
  Symbolic literal(Term term) const;
  Symbolic zero(Type type) const;
  Symbolic call(Term term, const std::string& reached);
  Symbolic argument(Slice<Term> operands, const std::string& reached);
  Symbolic enter(Term binding, const Symbolic& given, const std::string& reached);
  Symbolic choose(const std::string& condition, const Symbolic& then, const Symbolic& otherwise, Type type);

  std::string primitive(const Function& function, const Symbolic& given, const std::string& reached);
  std::string uninterpreted(const std::string& name, const std::string& sorts, const std::string& operands,
                            Type result);
  void trap_if(const std::string& reached, const std::string& condition);
  void happen(const std::string& reached, const std::string& effect, const Symbolic& given, Type type);
  std::string define(Type type, const std::string& expression);
  std::string sort(Type type) const;
  std::string floating(double number) const;
  std::string_view precision() const { return single_precision_ ? "8 24" : "11 53"; }

  bool single_precision_;
  std::string text_;
  Run current_;
  int names_ = 0;
  Map<Term, Symbolic> variables_;
  Map<Term, Hazards> hazards_;
  std::set<std::string> uninterpreted_;
};

}  // namespace rewrite
