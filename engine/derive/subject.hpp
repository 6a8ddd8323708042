#pragma once

#include "derive/flattener.hpp"

namespace rewrite::derive {

struct Linear {
  Code code;
  Terms results;
};

// One derivative in the making: the flattened function, and what both modes do with tangents.
// A list of tangents is in step with a list of leaves, and has null for zero.
class Subject {
 public:
  // Adds the work that comes before the function's own to the flattener's prologue.
  Subject(Writer& given, Specialiser& specialiser, Callees& callees, Term lambda, Term point);

  // The leaves of a value of this type for which `Tangent` has a place.
  static Terms exposed(Type type, Slice<Term> leaves);
  // The tangents of the leaves that hold a Float, in step with all the leaves.
  static Terms spread(Slice<Term> leaves, Slice<Term> tangents);

  Term zero(Term leaf);
  // From inner tangents to a value of type `(Tangent type)`, and back.
  Term exported(Type type, Slice<Term> leaves, Slice<Term> tangents, bool may_be_long = false);
  Terms imported(Code& code, Type type, Slice<Term> leaves, Term tangent);
  // The call of a program's own derivative.
  Term call_own(const Entry& entry, const Step& call, Term tangent);
  // What an entry of the library makes of these tangents, for a call.
  Linear linear(const Entry& entry, const Step& call, Slice<Term> tangents);
  // The same for a function of scalars, where a zero must give zero even if the slope is infinite or NaN.
  Linear guarded(const Entry& entry, const Step& call, Term tangent);
  Term tangent_variable(Term leaf);

  Writer& writer;
  Table& table;
  Flattener flattener;
  Type argument;
  Type result;
  Terms parameters;
  Block body;
};

Term jvp(Subject& subject, Term change);
Term vjp(Subject& subject, Term weight, bool with_value);

}  // namespace rewrite::derive
