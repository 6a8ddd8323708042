#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "front/builder.hpp"
#include "front/environment.hpp"
#include "front/type_reader.hpp"
#include "support/error.hpp"

namespace rewrite {

class Program;

// Turns the text of an expression into a typed term: it resolves names and spells out the derived forms, and
// leaves the types to the Builder. Its methods are spread over the files elaborate_*.cpp.
class Elaborator {
 public:
  enum class Mode : std::uint8_t {
    Program,   // every type is known
    Template,  // a polymorphic definition with its type variables left in, only to find mistakes
    Rule,      // likewise a side of a rule, where patterns and `$` forms may stand
  };
  struct Setting {
    Mode mode = Mode::Program;
    Origin origin = Origin::Program;
    TypeBindings types;
  };

  Elaborator(Program& program, Setting setting);

  // In tail position. A mistake is added to `problems` and gives a term of Unknown type, so that the rest
  // can be checked.
  Term expression(const Form& form);
  // Anywhere else.
  Term operand(const Form& form);
  // A condition in which `and` and `or` take any number of operands.
  Term guard(const Form& form);
  // The pattern in the `(FACT PATTERN)` of an `infer`.
  Term subject(const Form& form);
  // The value of an `infer` or a `cost`, as its `$eval`.
  Term computed(const Form& form);

  // The Lambda of a def or a `:means`. Its type settles the length of a sequence of parameters.
  Term function(const Form& parameters, const Form& body, Type argument, Type result);
  // See Note [Stages].
  Term stage(const Form& declaration, const Function& plain);

  // The words that start a form other than a call, without those that only rules have unless they are wanted.
  static std::vector<std::string_view> words(bool of_rules);

  Environment environment;
  std::vector<Problem> problems;
  std::vector<Term> function_names;  // of a rule: the Lambdas that stand for operands given by name

 private:
  using Handler = Term (Elaborator::*)(const Form&);
  struct Keyword {
    Handler handler;
    bool reserved;    // else a program's own function of this name hides it
    bool rules_only;  //
  };
  // One binding of a `let`.
  struct Step {
    Terms variables;
    Term value;
    bool unpacks;
    Position at;
  };

  // elaborator.cpp: names, literals and `...`
  static const Map<Symbol, Keyword>& keywords();
  const Keyword* keyword(const Form& head) const;
  Term dispatch(const Form& form);
  Term name(const Form& form);
  // With each `FORM ...` expanded.
  Terms operands(Slice<Form> forms);
  Term select(const Binding& binding, const Form& name) const;
  void for_each_repetition(const Form& form, const std::function<void()>& action);
  std::optional<std::size_t> count_repetitions(const Form& form);
  Type instantiate(Type type) const;
  Type type(const Form& form);
  Position at(const Form& form) const;
  bool is_generic() const { return setting_.mode != Mode::Program; }
  bool in_rule() const { return setting_.mode == Mode::Rule; }
  static void expect_size(const Form& form, std::size_t size, std::string_view shape);

  // elaborate_data.cpp
  Term tuple(const Form& form);
  static bool is_tensor_literal(const Form& form);
  Term tensor_literal(const Form& form);
  Term get(const Form& form);
  Term dummy(const Form& form);
  Term threading(const Form& form);
  Term meta(const Form& form);
  Term named_pattern(const Form& form);

  // elaborate_binders.cpp
  Term let(const Form& form);
  void let_bindings(const Form& let, std::vector<Step>& steps);
  bool is_unpacking(const Form& bindings) const;
  void let_binding(const Form& binding, bool repeated, std::vector<Step>& steps);
  Terms unpacked(const Form& names, Term tuple, const Form& value);
  Term lambda(const Form& form);
  Term definition(const Form& form);
  Terms bind_parameters(const Form& form, Type argument = {});
  Term new_variable(const Form& name, Type type, Term value);
  Term bind_variable(const Form& name, Type type, Term value = {});
  Terms bind_sequence(const Form& name, Terms variables);

  // elaborate_control.cpp
  Term branch(const Form& form);
  Term cond(const Form& form);
  Term assertion(const Form& form);
  Term loop(const Form& form);
  Term while_loop(const Form& form);
  Terms bind_loop_variables(const Form& list, std::size_t most_parts, std::vector<Builder::Part>& initial);
  Term bind_label(const Form& name, Slice<Term> variables);
  Term join(const Form& form);
  Term recur(const Form& form);
  Term leave(const Form& form);
  const Binding& label_named(const Form& form) const;
  void check_tail(const Binding& label, const Form& form) const;
  Term jump(Term label, Slice<Term> operands, const Form& form);

  // elaborate_calls.cpp
  bool is_infix(const Form& form) const;
  Term large_felt(const FunctionName& name, const Form& form);
  Term application(const Form& form);
  Term call_local(const Binding& binding, const Form& form);
  Term call_named(const FunctionName& name, const Form& form, std::optional<Term> upstream = {});
  Term connective(const Form& form, Slice<Term> operands);
  Term apply(Term function, const Form& form);
  FunctionName function_named(const Form& name, Position call);
  std::optional<FunctionName> function_operand(const Form& form);
  Terms arguments(Slice<Form> forms, Builder::Names& names);

  // elaborate_facts.cpp
  bool names_fact(const Form& name) const;
  bool may_read_fact(const Form& name) const { return reads_facts_ && names_fact(name); }
  void refuse_fact(const Form& name) const;
  Term fact(const Form& call, Slice<Term> operands);

  // elaborate_stages.cpp
  Term stream(const Form& form);
  Term stream_stage(const Form& form, Term upstream);
  Term exit(const Binding& binding, const Form& form);
  Term step(const Form& body, const Form* element, Term initial, const Form* state, Type outcome,
            bool is_final);

  Program& program_;
  Graph& graph_;
  Setting setting_;
  Builder builder_;
  int nesting_ = 0;  // how many positions that are not tail positions enclose the form
  std::optional<std::size_t> repetition_;
  Type result_;  // of the enclosing function, if declared
  bool in_guard_ = false;
  bool reads_facts_ = false;
};

}  // namespace rewrite
