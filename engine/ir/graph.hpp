#pragma once

#include <cstdint>

#include "ir/term.hpp"
#include "support/arena.hpp"
#include "support/containers.hpp"

namespace rewrite {

using Terms = SmallVector<Term>;

// Owns terms, and is the only way to make them. It works out each node's type, traits and free variables,
// and keeps the invariants in ir/term.hpp. It trusts that the operands are well typed.
class Graph {
 public:
  // A moment in the making of terms.
  struct Checkpoint {
    std::size_t arenas;
    std::int64_t size;
    std::uint32_t next_variable;
    std::uint32_t next_tensor;
    std::uint32_t next_label;
  };

  Term integer(std::int64_t value, Position at = {});
  Term floating(double value, Position at = {});
  Term boolean(bool value, Position at = {});
  Term string(Symbol text, Position at = {});
  // A literal of any type, from the bits of one.
  Term literal(Type type, std::int64_t bits, Position at = {});
  Term dummy(Type type, Position at = {});

  // A fresh variable. One that holds a function is assumed to have any traits when called.
  Term variable(Symbol name, Type type, Position at = {});
  // A fresh variable to bind `value` to, or a part of it. With no value, it has no traits when called.
  Term variable_for(Term value, Symbol name, Type type = {}, Position at = {});
  // A fresh variable like another.
  Term fresh(Term variable);
  Term label(Symbol name, Slice<Term> variables, Position at = {});

  Term tuple(Slice<Term> components, Position at = {});
  // The one argument that operands stand for: their tuple, unless there is one.
  Term argument_of(Slice<Term> operands, Position at = {});
  Term get(Term tuple, std::size_t component, Position at = {});
  Term call(Function& callee, Slice<Term> operands, Position at = {});
  Term apply(Term function, Slice<Term> operands, Position at = {});
  Term lambda(Slice<Term> parameters, Term body, Position at = {});
  Term let(Term variable, Term value, Term body, Position at = {});
  Term unpack(Slice<Term> variables, Term tuple, Term body, Position at = {});
  Term branch(Term condition, Term then, Term otherwise, Position at = {});
  Term assertion(Term condition, Term body, Position at = {});
  // `type` is needed only if the body never gives a value.
  Term loop(Term label, Slice<Term> variables, Slice<Term> initial, Term body, Type type = {},
            Position at = {});
  Term join(Term label, Slice<Term> variables, Term handler, Term body, Position at = {});
  Term jump(Term label, Slice<Term> operands, Position at = {});
  Term stage(Function& plain, Slice<Term> parameters, Position at = {});
  Term stream(Slice<Term> stages, Position at = {});
  Term repeat(Term pattern, Position at = {});
  Term meta(Symbol name, Type type, Slice<Term> operands, Position at = {});

  // A node like `term` with other operands and binders. It takes `at` only if it has no position.
  Term rebuild(Term term, Slice<Term> operands, Slice<Term> binders, Position at = {});
  Term rebuild_at(Term term, Slice<Term> operands, Slice<Term> binders, Position at);
  // `term` itself if the operands are the ones it has.
  Term with_operands(Term term, Slice<Term> operands);

  // Adds the lets that do the operand's work to `steps`, and gives what is left to stand in its place.
  Term do_first(Term operand, Terms& steps, Position at = {});
  // `body` inside lets, unpackings or asserts like these, the first outermost.
  Term after(Slice<Term> steps, Term body);

  VariableSet free_in(Slice<Term> terms);

  // How many nodes have been made. A wide one counts for about as many as it has operands.
  std::int64_t size() const { return size_; }

  Checkpoint checkpoint();
  // Frees every term that has been made since. Nothing may still refer to one.
  void rewind(const Checkpoint& to);

  // For Term::mark(): this number and the next, which no term has been marked with lately. Neither is 0.
  std::uint32_t new_marks() { return marks_ = marks_ % (UINT32_MAX - 3) + 2; }

  // While this is set, operands stay as they are written. Those of a rule's right side are put in order when
  // it fires, and what they are is known.
  bool makes_template = false;

 private:
  Term make(Term::Node node, Slice<Term> operands, Slice<Term> binders = {});
  Term sequence_effects(const Term::Node& node, Slice<Term> operands, Slice<Term> binders, std::size_t count);
  Term rebind_functions(const Term::Node& node, Slice<Term> operands, Slice<Term> binders);
  Term store(Term::Node node, Slice<Term> operands, Slice<Term> binders);
  Term new_variable(Symbol name, Type type, Traits latent, Position at);

  std::unique_ptr<Arena> arena_ = std::make_unique<Arena>();
  std::vector<std::unique_ptr<Arena>> older_arenas_;  // one from before each checkpoint
  std::uint32_t marks_ = 0;
  std::int64_t size_ = 0;
  std::uint32_t next_variable_ = 0;
  std::uint32_t next_tensor_ = tensor_bit;
  std::uint32_t next_label_ = label_bit;
};

SmallVector<Type> types_of(Slice<Term> terms);

}  // namespace rewrite
