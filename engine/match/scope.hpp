#pragma once

#include <vector>

#include "ir/graph.hpp"
#include "support/id_map.hpp"

namespace rewrite {

// The pure lets around the term that is being matched, which patterns see through.
//
// Note [Naming through a let]
// In `(let (p (mul (slow x) y)) ... (add p z))`, a rule for `(add (mul a b) c)` captures `(slow x)`. Copying
// it would do the work twice, or once for each turn of a loop. So it is given a name where it stands:
// `(let ((a (slow x)) (p (mul a y))) ... (fma a y z))`.
class Scope {
 public:
  struct Definition {
    Term value;
    bool shared = true;            // the variable is used more than once, or under a `lam`
    bool overwritten = false;      // the body may update a tensor that the value reads
    bool ahead_of_effect = false;  // the value may fail an assert, and the body has an effect
    std::vector<Term> named;       // variables for parts of the value, to be bound before it
  };

  void enter(Term variable, Definition definition) { definitions_[variable.id()] = std::move(definition); }
  // The let of `variable` around `body`, after the lets of the parts that were named.
  Term leave(Graph& graph, Term variable, Term body, Position at);

  void forget(Term variable);

  const Definition* find(Term variable) const;
  // The value of a variable, through any number of lets. Any other term is itself.
  Term resolve(Term term) const;
  // Whether two pure terms are equal, seeing through lets.
  bool same(Term first, Term second) const;

  // Has `variable` stand for `part`, a strict part of the value of `owner`.
  void name(Graph& graph, Term owner, Term part, Term variable);

 private:
  bool same(Term first, Term second, int& budget) const;
  bool name_within(Graph& graph, Term owner, Term part, Term variable);

  IdMap<VariableId, Definition> definitions_;
};

}  // namespace rewrite
