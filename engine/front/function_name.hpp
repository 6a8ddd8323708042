#pragma once

#include "ir/function.hpp"

namespace rewrite {

class TypeReader;

// How a call or a declaration names a function: `f`, `[f T]`, `[rev [f T]]` or `[lib f]`.
struct FunctionName {
  Symbol name;     // without the inner type: "[rev f]"
  Type qualifier;  // the inner type, if it is written
  Origin origin = Origin::Program;

  bool is_prefixed() const { return name.text().starts_with('['); }
  // Whether the function is one of those that it names. The inner type may have type variables.
  bool covers(const Function& function) const;
  // The same for some instance of the declaration. Errs towards yes.
  bool may_cover(const Declaration& declaration) const;
};

FunctionName read_function_name(const Form& form, Origin origin, TypeReader& types);

// "[prefix name]"
Symbol prefixed(std::string_view prefix, Symbol name);
bool is_prefix(const Form& form);

// The primitive that other languages write as this operator, such as `add` for `+`, or "".
std::string_view operator_word(std::string_view sign);
// As suggest(), for a name that may have been meant as a function's.
std::string suggest_function(std::string_view name, const std::vector<std::string_view>& candidates);

}  // namespace rewrite
