#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "front/program.hpp"

namespace rewrite {

// The declared functions and stages at a few types each, for the variables that stand for one of them.
class Catalogue {
 public:
  explicit Catalogue(Program& program) : program_(program) {}

  // Those that a variable of this Lam type, which may be generic, could match.
  const std::vector<Function*>& functions(Type type);
  // The plain functions of the stages of this type.
  const std::vector<Function*>& stages(Type type);
  // With Integer, and then Float, for its type variables.
  SmallVector<Function*> instances(const Declaration& declaration);
  // What the declared functions give one parameter of a declared type.
  const std::vector<Type>& known_parameters(Symbol type, std::size_t index);

 private:
  void note_parameters(Type type, Set<Type>& seen);
  const std::vector<Function*>& all_functions();
  Function* instantiate(const Declaration& declaration, TypeBindings bindings, Type filler);

  Program& program_;
  std::vector<Function*> all_;
  std::map<std::string, std::vector<Function*>> by_type_;
  std::optional<Map<std::pair<Symbol, std::size_t>, std::vector<Type>>> parameters_;
};

// The type variables of `type` that stand for a rank, and those that stand under a `...`.
void classify_variables(Type type, Set<Symbol>& ranks, Set<Symbol>& repeated, bool under_repeat = false);

}  // namespace rewrite
