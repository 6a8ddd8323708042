#pragma once

#include <memory>
#include <optional>

#include "egraph/core/class_index.hpp"
#include "egraph/rules/shape.hpp"
#include "egraph/terms/witnesses.hpp"
#include "eval/interpreter.hpp"
#include "front/callables.hpp"
#include "rule/match.hpp"
#include "rule/observer.hpp"

namespace rewrite::egraph {

// A guard or an `$eval` at one shape of a rule: a few steps over the tables.
struct Formula {
  enum class Sort : std::uint8_t {
    Unknown,
    Constant,
    Class,       // the value of the class in `slot`
    Operation,   // like `source`, a call, a tuple or a component, and `op`
    Function,    // the Lambda `source`, applied to the operands
    Connective,  // `which`
    Question,    // `which`, of the class in `slot`
    Written,     // `which`, of `subject` and `others` with the witnesses of the operands for their slots
    Is,          // whether one of the `shapes` matches
    Fact,        // the `fact`, of that `type`, of the class that the operand stands for
  };

  // The part of a Written.
  struct Terms {
    Captured subject;
    rewrite::Terms others;
    rewrite::Terms variables;  // of the operands
    bool is_value = false;
  };

  Sort sort = Sort::Unknown;
  MetaOperator which{};
  Slot slot = no_class;
  Operator op = no_operator;
  Value constant;
  std::vector<Formula> operands;
  Term source;
  std::shared_ptr<const Terms> written;
  std::shared_ptr<std::vector<Shape>> shapes;
  Symbol fact;
  Type type;
};

// What some formulas read.
struct Needs {
  SmallVector<Slot> slots;
  bool everything = false;  // or they run the program's code, which the conditions before them may guard
  bool looks_further = false;

  void add(const Formula& formula);
};

// Gives formulas their values at a match.
class Calculator {
 public:
  Calculator(TermGraph& source, Tables& tables, Witnesses& witnesses, const ClassIndex& index);

  // Nothing if it is not known.
  std::optional<Value> value(const Formula& formula, Slots slots);
  // The same, but only if every fact in it is known, even one that an `and` or an `or` could do without.
  std::optional<Value> computed(const Formula& formula, Slots slots) {
    return knows_facts(formula, slots) ? value(formula, slots) : std::nullopt;
  }

  // Calls `visit` with each read of a fact and its subject, which is `no_class` if the e-graph lacks it.
  template <class Visit>
  void for_each_fact(const Formula& formula, Slots slots, const Visit& visit) {
    if (formula.sort == Formula::Sort::Fact) return visit(formula, class_of(formula.operands[0], slots));
    for (const Formula& operand : formula.operands) for_each_fact(operand, slots, visit);
  }
  // For a report.
  std::vector<FactRead> facts_read(const Formula& formula, Slots slots);
  // The first shape of a `$is` that matches, or null, and then the class in each of that shape's slots.
  const Shape* matching_shape(const Formula& formula, Slots slots);
  ClassId matched(Slot slot) const { return classes_[slot]; }

 private:
  bool knows_facts(const Formula& formula, Slots slots);
  std::optional<Value> operation(const Formula& formula, Slots slots);
  std::optional<Value> run(const Formula& formula, std::span<Value> operands);
  std::optional<Value> consult(const Callables::Answer& answer, const Formula& call, Slots slots);
  Term term_of(const Formula& formula, Type type, Slots slots);
  std::optional<Value> connective(const Formula& formula, Slots slots);
  Value question(MetaOperator which, ClassId id);
  std::optional<Value> written(const Formula& formula, Slots slots);

  std::optional<Value> comparison(const Formula& formula, Slots slots);
  Range range(const Formula& formula, Slots slots);
  bool same(const Formula& one, const Formula& other, Slots slots);
  ClassId class_of(const Formula& formula, Slots slots);

  bool matches(const Shape& shape, Slot given, Slots slots);
  bool matches_from(const Shape& shape, std::size_t atom);

  TermGraph& source_;
  Tables& tables_;
  Witnesses& witnesses_;
  const ClassIndex& index_;
  std::optional<Interpreter> interpreter_;
  std::vector<ClassId> classes_;  // by slot, while a `$is` is matched
  std::vector<std::uint32_t> identity_;
};

}  // namespace rewrite::egraph
