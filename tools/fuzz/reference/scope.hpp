#pragma once

#include <span>
#include <string_view>

#include "datum.hpp"
#include "syntax/form.hpp"

namespace rewrite::reference {

using Forms = std::span<const Form>;

// The variables, labels and type variables that an expression sees. Copies share what they have in common.
class Scope {
 public:
  void bind(std::string_view name, Datum value);
  // The innermost, or null. A variable hides a function only if it holds one.
  const Datum* find(std::string_view name, bool as_function = false) const;

  // Binds parameters, `()`, `(x : T)` or `((x : T) ...)`, to one argument, and their type variables too.
  // Gives how many parts of their types are no variables, or -1 if the argument does not fit.
  int bind_parameters(Forms parameters, const Datum& argument);
  // A type may have lost its outer parentheses, as after a `:`.
  Datum blank_of(Forms type) const;

 private:
  struct Link {
    std::string_view name;
    Datum value;
    std::shared_ptr<const Link> outer;
  };

  bool match(Forms type, const Datum& value, int& fixed_parts);

  std::shared_ptr<const Link> innermost_;
};

// Each parameter of a list, in any of its spellings.
Forms parameters_in(const Form& list);

// What several variables take from one argument.
Data spread(const Datum& argument, std::size_t count);

}  // namespace rewrite::reference
