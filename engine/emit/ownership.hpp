#pragma once

#include <vector>

#include "emit/convention.hpp"

namespace rewrite::emitter {

// Note [Ownership]
// A tensor is changed in place when its reference count is 1, so the code must hold no reference that it no
// longer needs; and counting is slow, so it should make few. A use of a tensor either borrows it, as `index`
// does, or keeps it, as `set`, a tuple or a result does. A variable that no use keeps is a C++ reference.
// One that is kept owns its value: its last use moves it, and if that use only borrows, the variable is
// emptied before the next `set`.

// Components, from the outermost tuple in.
using Path = std::vector<std::size_t>;

// A variable, or a part of one that `get` and `index` reach.
struct Place {
  Term variable;  // null if the term is no place
  Path path;      // as far as the first `index`
  bool indexed = false;
};
Place place_of(Term term);

// Whether a primitive keeps its operand at `index`, of `count` as Convention::arguments() gives them.
bool keeps_operand(Primitive primitive, std::size_t index, std::size_t count);

// Which variables of a whole program own their values.
class Ownership {
 public:
  using Definitions = Map<const Function*, Term>;  // normalised Lambdas

  Ownership(const Convention& convention, const Definitions& definitions);

  bool is_kept(Term variable) const { return kept_.contains(variable); }
  // Whether the type holds a tensor of a type that the program applies `set` to.
  bool may_be_set(Type type) const;

 private:
  void visit(Term term, bool kept);
  void visit_call(Term call);
  // The value is kept if the variable is.
  void flow(Term value, Term variable);
  void keep(Term variable);

  const Convention& convention_;
  const Definitions& definitions_;
  Set<Term> kept_;
  Map<Term, Terms> sources_;
  Set<Type> set_types_;
  mutable Map<Type, bool> may_be_set_;
};

}  // namespace rewrite::emitter
