#pragma once

#include <string_view>
#include <vector>

#include "front/overloads.hpp"
#include "ir/graph.hpp"
#include "support/error.hpp"

namespace rewrite {

class Program;

// Makes terms that are well typed, or throws an Error at the given position. Text, rules and the engine's own
// passes all build through it. What cannot be ill typed, such as a tuple or a let, comes from the Graph.
class Builder {
 public:
  struct Setting {
    bool is_generic = false;      // types may hold variables, and pass if they could come to fit
    bool has_positions = true;    // the terms keep their positions
    bool completes_calls = true;  // a callee's body is checked at once, and not with the rest of its file
  };

  // An operand, with its text if it has one, for an error to point at.
  struct Part {
    Part(Term value, const Form* written = nullptr) : term(value), form(written) {}
    Term term;
    const Form* form;
  };

  // A function's name that stands for the operand at `index`, and takes its type from the other operands.
  struct Name {
    std::size_t index;
    FunctionName name;
    Position at;
  };
  using Names = SmallVector<Name, 1>;

  explicit Builder(Program& program) : Builder(program, Setting()) {}
  Builder(Program& program, Setting setting);

  Term call(const FunctionName& name, Slice<Term> operands, Position at, Slice<Name> names = {});
  // A producer if there is nothing upstream.
  Term stage(const FunctionName& name, Slice<Term> parameters, Term upstream, Position at,
             Slice<Name> names = {});
  Term stream(Slice<Part> stages, Position at);
  // Of a function, or of a label, which makes a jump.
  Term apply(Term function, Slice<Term> operands, Position at, Slice<Name> names = {});
  Term jump(Term label, Slice<Part> operands, Position at);
  // The body itself, with the operands for its parameters.
  Term inline_call(Slice<Term> parameters, Term body, Slice<Term> operands, Position at);
  // `f` as a value is `(lam (x) (f x))`. Without an argument type, the name must have only one.
  Term function_value(const FunctionName& name, Type argument, Position at);
  Term function_value(Function& function, Position at);

  Term dummy(Type type, Position at);
  // The component counts from 0, in a tuple of `count`.
  Term get(Term tuple, std::size_t component, std::size_t count, Position at);
  Term lambda(Slice<Term> parameters, Part body, Position at);
  // The condition may be an Optional. `result` is then the type to give if both branches jump.
  Term branch(Part condition, Term then, Term otherwise, Position at, Type result = {});
  Term assertion(Part condition, Term body, Position at);
  Term loop(Term label, Slice<Term> variables, Slice<Part> initial, Part body, Type type, Position at);
  Term join(Term label, Slice<Term> variables, Term handler, Part body, Position at);

  // Whether the tuple's components are known. It must have `fixed` of them, or more if there is a sequence.
  bool check_unpacking(Part tuple, std::size_t fixed, std::size_t sequences) const;
  Term expect(Part part, Type type, std::string_view what) const;
  // Functions are resolved at compile time, so there are places where only data may stand.
  static void expect_data(Part part, std::string_view what);

 private:
  // builder_calls.cpp
  Function& resolve(const FunctionName& name, Terms& operands, Role role, Position at, Slice<Name> names);
  void fill_in_names(Slice<Type> signatures, Terms& operands, Slice<Name> names);
  bool infer_names(Type signature, Terms& operands, Slice<Name> names);
  Terms parameters_for(Type argument, Position at);
  Type sole_argument(const FunctionName& name, Position at) const;
  void check_argument(Type wanted, Slice<Term> operands, Position at) const;

  Position placed(Position at) const { return setting_.has_positions ? at : Position(); }

  Program& program_;
  Graph& graph_;
  Setting setting_;
};

}  // namespace rewrite
