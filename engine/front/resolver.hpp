#pragma once

#include <deque>
#include <tuple>
#include <vector>

#include "front/callables.hpp"
#include "front/derivations.hpp"
#include "front/overloads.hpp"
#include "support/error.hpp"

namespace rewrite {

class Program;

// Stands for a call in a rule or a polymorphic definition, whose operands' types are not known yet.
struct Placeholder : Function {
  FunctionName written;
};

// The name by which to look the function up again, for other operands.
FunctionName name_of(const Function& function);

// Finds the Function that a call means, making it on first use. A new Function has its signature at once,
// and its body and traits after complete(), since definitions may call each other in any order.
class Resolver {
 public:
  explicit Resolver(Program& program);

  // Throws an Error at `at` unless exactly one declaration is best.
  Function& resolve(const FunctionName& name, Slice<Type> operands, Position at, Role role = Role::Function);
  Function* try_resolve(const FunctionName& name, Slice<Type> operands, Position at,
                        Role role = Role::Function);
  Function& instance(const Overload& overload, Type argument, Position at);
  // A def that has no text. Its body may be null, and then it is for the caller to give it one, with its
  // traits.
  Function& add(const Declaration& declaration, Term body);
  Derivations& derivations() { return derivations_; }
  Callables& callables() { return callables_; }

  // Elaborates the functions made since the last call, and gives what is wrong with them.
  std::vector<Problem> complete();
  // How many Functions have been made.
  std::size_t size() const { return functions_.size() + placeholders_.size(); }
  // To be called when declarations have been added.
  void forget_choices() { choices_.clear(); }

 private:
  // Why a Function exists, to explain an error inside it.
  struct Demand {
    Position at;
    const Function* from = nullptr;
    std::int64_t depth = 0;
  };

  Function* placeholder(const FunctionName& name, Slice<Type> operands, Role role);
  [[noreturn]] void explain_failure(const FunctionName& name, Slice<Type> operands, Position at, Role role);
  Problem in_context(Problem problem, const Function& function) const;

  Program& program_;
  const Overloads& overloads_;
  Derivations derivations_;
  Callables callables_;
  std::deque<Function> functions_;
  std::deque<Placeholder> placeholders_;
  std::vector<Demand> demands_;  // by Function::id
  Map<std::pair<const Declaration*, Type>, Function*> instances_;
  Map<std::tuple<Symbol, Type, Type, int>, Function*> choices_;
  std::vector<Function*> pending_;
  const Function* elaborating_ = nullptr;
};

}  // namespace rewrite
