#pragma once

#include <array>
#include <memory>
#include <vector>

#include "eval/code.hpp"
#include "eval/liveness.hpp"
#include "support/containers.hpp"

namespace rewrite::eval {

// Turns one function into Code; see Note [Registers]. Each `translate` makes the instructions that leave the
// value of a term in the register `to`, given what runs after it.
class Translator {
 public:
  explicit Translator(bool single_precision) : single_precision_(single_precision) {}

  std::unique_ptr<Code> translate_function(Slice<Term> parameters, Term body);
  // The free variables of that function, in the order of Code::captures.
  const std::vector<Term>& captured() const { return captured_; }

 private:
  // An evaluated operand.
  struct Slot : Operand {
    bool is_temporary = false;
  };
  using Slots = SmallVector<Slot>;

  struct Variable {
    Register home = 0;
    bool is_owned = false;  // it may hold a tensor, and this frame may give it up
    Liveness::Scope scope;
    std::size_t last_list = 0;  // the last list of operands in which it was seen
  };

  struct Target {
    std::span<const Term> variables;
    std::vector<Register> homes;
    std::optional<std::uint32_t> address;  // of a join point, not known until its handler is reached
    std::vector<std::size_t> gotos;
    std::optional<Register> as_value;
  };

  // Registers, variables and operands: translate_operands.cpp
  Register new_register(Value content = {});
  Register acquire(Type type);
  void release(Register home);
  Register constant(Term literal);
  Register home_of(Term variable);
  void bind(Term variable, Register home, const Future* end);
  void unbind(Slice<Term> variables);
  void drop_if_unused(Slice<Term> variables, Term body);
  void drop_on_entering(Term branch, std::size_t taken, const Future* rest);
  Slots evaluate(Slice<Term> terms, const Future* rest);
  void finish_reading(const Slots& slots);
  void assign(Register to, Operand operand);
  std::size_t emit(const Instruction& instruction);
  void emit_list(Op op, Register to, const Slots& slots, Term source, std::uint32_t number = 0);
  std::uint32_t here() const { return static_cast<std::uint32_t>(code_->instructions.size()); }

  // Values: translate_values.cpp
  void translate(Term term, Register to, const Future* rest);
  void translate_node(Term term, Register to, const Future* rest);
  void translate_atom(Term term, Register to, const Future* rest);
  void translate_get(Term term, Register to, const Future* rest);
  void translate_lambda(Term term, Register to, const Future* rest);
  void translate_call(Term term, Register to, const Future* rest);
  void translate_primitive(Term term, Register to, const Future* rest);
  void translate_scalar(Term term, Register to, const Future* rest);
  void translate_index(Term term, Register to, const Future* rest);

  // Bindings and control: translate_control.cpp
  void translate_let(Term term, Register to, const Future* rest);
  void translate_unpack(Term term, Register to, const Future* rest);
  void translate_assert(Term term, Register to, const Future* rest);
  void translate_if(Term term, Register to, const Future* rest);
  std::size_t translate_condition(Term condition, const Future* rest);
  void translate_loop(Term term, Register to, const Future* rest);
  void translate_join(Term term, Register to, const Future* rest);
  void translate_jump(Term term, Register to);
  void open_target(Term term);
  void enter_target(Term term, std::size_t region, const Future* rest);
  void close_target(Term term);

  bool single_precision_;
  std::unique_ptr<Code> code_ = std::make_unique<Code>();
  Liveness liveness_;
  Map<Term, Variable> variables_;
  Map<Term, Target> targets_;
  Map<std::pair<Type, std::int64_t>, Register> constants_;
  std::vector<Term> captured_;
  std::vector<Term> owned_;  // in scope, innermost last
  std::vector<bool> is_boxed_;
  std::array<std::vector<Register>, 2> unused_;  // for scalars, and boxed
  std::size_t list_count_ = 0;
};

}  // namespace rewrite::eval
