#pragma once

#include "egraph/rules/formula.hpp"
#include "rule/expander.hpp"
#include "rule/observer.hpp"

namespace rewrite::egraph {

// Expands a rule's guard and right side at one shape. What depends on the classes that will be matched
// becomes a variable that stands for a Formula.
class ShapeExpander : public Expander {
 public:
  // The shapes of the `$is` with this pattern and subject.
  using Within = std::function<std::shared_ptr<std::vector<Shape>>(const Pattern&, Term)>;

  ShapeExpander(TermGraph& source, const Shape& shape, Match& match, const RewriteContext& context,
                Within within);

  Formula condition(const Template& test);
  // The value of an `infer` or a `cost`, and its type. That is null if it has none at this shape.
  std::pair<Formula, Type> computed(const Template& value);
  // Null unless the variable stands for one.
  const Formula* formula_for(Term variable) const;

  // Note [Static slots]
  // `$iota`, `$nth` and `$get` make the form of a right side depend on a value. An expansion that lacks the
  // value of a slot fails and adds the slot to `wanted`. The right side is then expanded once for each value.
  Map<Term, Term> constants;
  SmallVector<Slot> wanted;

 private:
  Term answer(const Template& form) override;
  Term consult(Term call) override { return stand_in(formula_of(call), call.type()); }
  Term evaluate(Term term) override;
  std::int64_t constant_integer(Term term) override;
  Term replace(Term whole, Term part, Term value) override;

  Term read_fact(const Template& read);
  Formula question(const Template& form);
  Formula ask_class(MetaOperator which, Term term);
  Formula ask_written(MetaOperator which, Formula::Terms terms);
  Formula formula_of(Term term);
  Term stand_in(Formula formula, Type type);

  TermGraph& source_;
  const Shape& shape_;
  const RewriteContext& context_;
  Within within_;
  Map<Term, Formula> formulas_;
};

// A copy that outlasts the Matcher's next attempt.
Match kept(Match match, Graph& terms);

}  // namespace rewrite::egraph
