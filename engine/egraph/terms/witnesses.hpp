#pragma once

#include "egraph/terms/tables.hpp"

namespace rewrite::egraph {

// The witnesses of classes as terms, for what is asked of the way that a body is written, and for reports.
// They share their subterms instead of naming them, and the same variable may be bound at several places.
class Witnesses {
 public:
  Witnesses(TermGraph& source, Tables& tables) : source_(source), tables_(tables) {}

  // To be called when the tables have been updated.
  void forget() { terms_.clear(); }

  // The witness of a level is its number.
  Term of(ClassId id);
  // The operands include the level, if it has one.
  Term make(Operator op, Slice<Term> operands, Position at = {});
  Term variable(Level level, std::size_t position, Type type);

 private:
  TermGraph& source_;
  Tables& tables_;
  Map<ClassId, Term> terms_;
  Map<std::tuple<Level, std::size_t, Type>, Term> variables_;
};

}  // namespace rewrite::egraph
