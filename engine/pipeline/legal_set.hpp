#pragma once

#include <variant>

#include "front/function_table.hpp"

namespace rewrite {

// `lower` leaves calls of these, and from then on treats their meanings as it does defs.
inline bool is_own_edef(const Function& function) {
  return function.declaration->kind == Declaration::Kind::External && !function.declaration->is_library();
}

// The operations that may remain after a phase.
class LegalSet {
 public:
  // Says whether the word is `core` or the name of a form. Otherwise it does nothing.
  bool add_form(std::string_view word);
  void add_function(const FunctionName& name) { functions_.add(name, {}); }

  // Of the node itself, its operands aside.
  bool allows(Term term) const;

 private:
  bool allows_core_ = false;
  Set<Symbol> forms_;
  FunctionTable<std::monostate> functions_;
};

// What `legal` calls a node.
Symbol operation_name(Term term);

// The words that LegalSet::add_form() takes, other than `get$I$N`.
std::span<const std::string_view> legal_forms();

}  // namespace rewrite
