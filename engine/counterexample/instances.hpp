#pragma once

#include <optional>
#include <vector>

#include "counterexample/comparison.hpp"
#include "counterexample/expressions.hpp"
#include "counterexample/guard_solver.hpp"
#include "match/rule_set.hpp"

namespace rewrite {

// What one of a rule's variables stands for.
struct Assignment {
  Terms terms;                   // one, or any number for a sequence
  Function* function = nullptr;  // for a variable that matches a call of a named function
};

// A term that a rule fires on and what the rule makes of it, with the variables that gave it.
struct Instance {
  Change change;
  std::vector<Assignment> assignments;  // by slot; empty if it was taken from a test
};

// A side of a rule, or a condition of its guard, with its variables filled in. Throws an Error if that is ill
// typed. The `$` forms stand for what they compute: `($eval e)` for `e`. Each `_` is what `wildcard`
// gives; without that it is an Error, since no one term can stand for them all.
Term fill_in(Program& program, const Rule& rule, Term part, const TypeBindings& types,
             Slice<Assignment> assignments, const std::function<Term()>& wildcard = {});

// Makes up terms that one direction of a rule matches. The real matcher then applies the rule, so the
// guard and the right side mean exactly what they mean in the optimiser.
class Instantiator {
 public:
  // The rule is one of `rules`, whose `infer`s give the facts that it reads.
  Instantiator(Program& program, Catalogue& catalogue, const RuleSet& rules, const CompiledRule& rule,
               const Palette& palette);

  // Nothing if the choices give an ill-typed term, or one on which the rule does not fire.
  std::optional<Instance> generate(Choices& choices);
  // How many of the last call's choices settled types, lengths and named functions.
  std::size_t shape_choices() const { return shape_choices_; }
  // The same for the given values of the variables. Those in `open` stay parameters of the change.
  std::optional<Instance> fire(const TypeBindings& types, std::vector<Assignment> assignments,
                               const Terms& open, const std::function<Term()>& wildcard = {});

  // If asked to explain, it keeps the type error of a rule that matched and then did not fire.
  bool explains = false;
  std::string refusal;

 private:
  // What the pattern shows of a variable, beyond its declared type.
  enum class Role : std::uint8_t { Unused, Operand, NamedFunction, Source, InnerStage, LastStage };
  struct Shape {
    TypeBindings types;
    std::vector<Assignment> assignments;
    Type favourite;          // for most type variables, since operands so often must agree
    std::size_t length = 0;  // of sequences whose types do not say
  };

  void find_roles(const Pattern& pattern, Role role);
  void find_parameters(Type type);
  void choose_function(const RuleParameter& parameter, Assignment& assignment, Shape& shape,
                       Choices& choices);
  void choose_stage(const RuleParameter& parameter, Role role, Shape& shape, Choices& choices);
  void choose_types(Shape& shape, Choices& choices);
  void fit_arguments(Shape& shape, bool is_final) const;
  Type choose_type(Symbol variable, const Shape& shape, Choices& choices) const;
  void choose_terms(Shape& shape, Terms& open, ExpressionGenerator& generator, Choices& choices);

  Program& program_;
  Catalogue& catalogue_;
  const RuleSet& rules_;
  const CompiledRule& compiled_;
  const Rule& rule_;
  const Palette& palette_;
  GuardSolver guard_solver_;
  std::vector<Role> roles_;                   // by slot
  std::vector<const Pattern*> applications_;  // of function variables
  SmallVector<Symbol> type_variables_;
  Set<Symbol> ranks_;
  Set<Symbol> repeated_;
  Map<Symbol, std::vector<Type>> parameters_;  // for the variables that are parameters of declared types
  std::size_t shape_choices_ = 0;
};

// The change with functions applied and producers collected, so that all its inputs and results are data.
Change observable(Program& program, ExpressionGenerator& generator, Change change);

}  // namespace rewrite
