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
};

FunctionName read_function_name(const Form& form, Origin origin, TypeReader& types);

// "[prefix name]"
Symbol prefixed(std::string_view prefix, Symbol name);
bool is_prefix(const Form& form);

}  // namespace rewrite
