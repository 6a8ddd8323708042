#pragma once

#include <vector>

#include "front/function_name.hpp"
#include "front/overload_index.hpp"

namespace rewrite {

// Which declarations a call may mean. Inside `stream` a name means a stage, by its position.
enum class Role : std::uint8_t { Function, Source, Downstream };

struct Overload {
  const Declaration* declaration = nullptr;
  TypeBindings bindings;
};

// The declarations of each name, and the choice between them.
class Overloads {
 public:
  // Gives the earlier declaration instead, if the two could not be told apart.
  const Declaration* add(const Declaration& declaration);
  void replace(const Declaration& old, const Declaration& with);

  // In source order.
  std::vector<const Declaration*> candidates(const FunctionName& name, Role role = Role::Function) const;
  // The same, less most of those that cannot take the argument, which may be generic.
  std::vector<const Declaration*> candidates(const FunctionName& name, Type argument,
                                             Role role = Role::Function) const;
  bool exists(Symbol name, Origin origin) const;
  // The same, leaving aside the library's functions that give way.
  bool is_established(Symbol name, Origin origin) const;
  bool has_variadic(const FunctionName& name) const;
  bool declared_by_user(Symbol name) const { return user_names_.contains(name); }
  std::vector<std::string_view> names(Origin origin) const;

  // The most specific candidates that accept the argument. More than one is a tie.
  std::vector<Overload> best(const FunctionName& name, Type argument, Role role = Role::Function) const;

 private:
  OverloadIndex index_;
  Map<Symbol, bool> library_names_;  // whether all of its declarations give way
  Set<Symbol> user_names_;
};

// What a call's operands amount to for this declaration.
Type argument_for(const Declaration& declaration, Slice<Type> operands);

}  // namespace rewrite
