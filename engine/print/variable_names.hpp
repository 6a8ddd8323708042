#pragma once

#include <vector>

#include "ir/term.hpp"
#include "support/containers.hpp"

namespace rewrite {

// The name of the form that a term is written with, such as `if` or `get$1$2`; empty for a call or an atom.
std::string form_name(Term term);

// A tuple that was made of several variables is named after them, as in `x,y`. Their names, or none.
std::vector<Symbol> joined_names(Term variable);

// Gives each variable of one term a name that hides neither another variable, nor a function or form that
// the term uses. A variable keeps its own name where it can, and otherwise gets a number: `x_1`.
class VariableNames {
 public:
  explicit VariableNames(Term root);

  // The variable stays in scope until leave() is given an earlier depth().
  Symbol bind(Term variable);
  std::size_t depth() const { return scope_.size(); }
  void leave(std::size_t depth);

  Symbol operator[](Term variable) const;
  // `y` for `(get$2$2 x,y)`, where the term does not bind `x,y`; otherwise null.
  Symbol of_component(Term get) const;

 private:
  void reserve_names(Term term, Term root, std::vector<Term>& free);
  Symbol take(Symbol wanted);

  Set<Symbol> taken_;
  std::vector<Symbol> scope_;
  Map<Symbol, std::size_t> last_number_;
  Map<VariableId, Symbol> names_;
  Map<std::pair<VariableId, std::size_t>, Symbol> components_;
};

}  // namespace rewrite
