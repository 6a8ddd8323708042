#pragma once

#include <utility>
#include <vector>

#include "support/containers.hpp"
#include "types/type.hpp"

namespace rewrite {

// What a `forall` says of one type variable.
struct TypeConstraint {
  Symbol variable;
  std::vector<Type> members;  // of a typeset; empty for `Type` and `Any`
  bool any = false;           // in a rule, may stand for a type that holds a function
};

class TypeBindings {
 public:
  Type find(Symbol variable) const;
  void bind(Symbol variable, Type type) { entries_.emplace_back(variable, type); }
  void clear() { entries_.clear(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

 private:
  SmallVector<std::pair<Symbol, Type>> entries_;
};

// The bindings with each sequence replaced by its element at `index`.
TypeBindings at_element(const TypeBindings& bindings, std::size_t index);

// Replaces the bound variables, and expands each `T ...` whose variables are bound.
Type substitute(Type type, const TypeBindings& bindings);

// Extends `bindings` so that `pattern` becomes `type`. Variables in `type` are constants here.
bool match(Type pattern, Type type, TypeBindings& bindings);

// Whether every bound variable with a typeset is bound to one of its members.
bool satisfies(const TypeBindings& bindings, Slice<TypeConstraint> constraints);

// Whether some choice of the variables on both sides could make the types equal. Errs towards yes.
bool may_unify(Type first, Type second);

// Whether a value of type `actual` may stand where `expected` is wanted.
bool fits(Type actual, Type expected);

// The variables of a type, each once, in order of appearance.
SmallVector<Symbol> variables_of(Type type);

// The types of the operands that a call with this argument has. The inverse of Type::argument_of().
SmallVector<Type> operand_types(Type argument);

}  // namespace rewrite
