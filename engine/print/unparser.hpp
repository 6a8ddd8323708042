#pragma once

#include "print/spelling.hpp"
#include "print/variable_names.hpp"
#include "support/arena.hpp"
#include "syntax/form.hpp"

namespace rewrite {

class TypeAliases;

struct UnparseOptions {
  bool one_argument = false;
  bool single_precision = false;
  std::size_t most_nodes = SIZE_MAX;
  TypeAliases* aliases = nullptr;  // without them, every type is written out in place
  // Gets, by its first item, the list that each call, each stage and each `let`'s variable is written as.
  Map<const Form*, Term>* origins = nullptr;
};

// Turns one term back into a form, which lives as long as the Unparser. Types, floats and structured names
// come out as single names that hold their text, so the form is for printing only.
class Unparser {
 public:
  Unparser(Term root, const Spelling& spelling, const UnparseOptions& options)
      : root_(root), spelling_(spelling), options_(options), names_(root) {}

  Form expression() { return unparse(root_); }
  // The root must be the function's Lambda.
  Form definition(const Function& function);

 private:
  using Forms = SmallVector<Form>;

  Form unparse(Term term);
  Form literal(Term term) const;
  Form rows(Slice<Term> extents, Slice<Term> elements);
  Form call(Form head, Slice<Term> operands, bool as_one_argument = false);
  Form stage(Term term);
  Form stream(Slice<Term> stages);
  Form parameters(Slice<Term> variables);
  Form lambda(Term term);
  Form let_chain(Term term);
  Form loop(Term term);
  Form join(Term term);
  Form type_word(Type type) const;
  Form head_of(Term term) const;
  Form list(Slice<Form> items);
  Form standing_for(Term term, Form form) const;

  Term root_;
  const Spelling& spelling_;
  UnparseOptions options_;
  VariableNames names_;
  Arena arena_;
  std::size_t nodes_ = 0;
};

}  // namespace rewrite
