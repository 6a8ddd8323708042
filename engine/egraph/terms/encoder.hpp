#pragma once

#include "egraph/terms/vocabulary.hpp"

namespace rewrite::egraph {

// Spells a term as nodes: a pure let is just its value, a bound variable is a level and a position, and the
// two spellings of an argument are one. A definition becomes classes this way, and a right side slots.
class Encoder {
 public:
  virtual ~Encoder() = default;

 protected:
  using Id = std::uint32_t;
  using Ids = SmallVector<Id>;

  explicit Encoder(Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  // `context` is the type of the place where the term stands, if that is a tail position.
  Id encode(Term term, Type context = {});
  Ids strict_operands(Term term);
  // Gives the variables of a let or an unpacking their values.
  void define(Term let, Id value);

  virtual Id add(Operator op, Slice<Id> operands) = 0;
  // The level of a binder in which these are free.
  virtual Id level_above(Slice<Id> free) = 0;
  // A variable that no let or pure binder of the term binds.
  virtual Id free_variable(Term variable) = 0;
  // Adds what a free variable depends on, for level_above().
  virtual void add_free(VariableId variable, Ids& free) = 0;
  // `type` is as in Meaning.
  virtual Id node(Term term, Type type);
  virtual Id region(Term term, Type context) { return encode(term, context); }
  virtual void named(Term /*let*/, Id /*value*/) {}

 private:
  Id variable(Term term);
  Id tuple(Type type, Slice<Id> components);
  Ids components(Id tuple, Type type);
  Ids components(Term tuple);
  Id bind(Term term);
  void assign(Term variable, Id value) { values_[variable.id()] = value; }

  Vocabulary& vocabulary_;
  Map<VariableId, Id> values_;
  Map<VariableId, Ids> parameters_;  // of a tuple that a `lam` takes whole
  Map<Id, Ids> tuples_;
};

}  // namespace rewrite::egraph
