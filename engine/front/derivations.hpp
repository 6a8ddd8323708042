#pragma once

#include <deque>
#include <optional>

#include "front/function_name.hpp"
#include "front/top_level.hpp"
#include "support/containers.hpp"

namespace rewrite {

class Program;

// The library's functions that ask for a derivative. They have no meaning until the phase `derive` replaces
// them.
enum class Request : std::uint8_t { Jvp, Vjp, Grad, ValueAndGrad };
std::optional<Request> request_of(const Function& function);

// The `f` of `[rev f]`, or of any other name that stands for something even if it is not declared. Otherwise
// null.
Symbol derived_from(Symbol name);

// The defs that no program declares: `[fwd f]`, `[rev f]` and the like, which exist for every `f`, and the
// helpers of the phase `derive`. The body of `[rev f]` is `(vjp f x dy)`, so this knows no calculus.
class Derivations {
 public:
  explicit Derivations(Program& program) : program_(program) {}

  // What a call of a name with derived_from() means, given the declaration that it would mean otherwise, if
  // any.
  Function* resolve(const FunctionName& name, Type argument, Function* declared, Position at);
  // For the error where that is null: what the call should have passed, or "".
  std::string expectation(const FunctionName& name, Type argument);
  // What a `gdef` asks for. Null if the program has its own, or there is nothing to derive.
  Function* read_gdef(const TopLevel& top);

  // With a new name, and no body.
  Function& invent(const Function& model, std::string_view suffix, Type argument, Type result, Position at);

  // Whether anything may ask for a derivative.
  bool are_requested = false;

 private:
  Function* base_of(const FunctionName& name, Type argument, Position at);
  Function& named_by(const FunctionName& name, const Form& form);
  Function& derive(Symbol name, Function& base, Position at);

  Program& program_;
  std::deque<Declaration> declarations_;
  Map<std::pair<Symbol, const Function*>, Function*> derived_;
  Map<std::string, int> invented_;
};

}  // namespace rewrite
