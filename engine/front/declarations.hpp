#pragma once

#include "front/overloads.hpp"
#include "front/top_level.hpp"

namespace rewrite {

// A `:name` and the value after it, if it takes one.
struct Option {
  const Form* name;
  const Form* value;
};

// Reads what follows the fixed parts of a declaration.
std::vector<Option> read_options(Slice<Form> items, Slice<std::string_view> flags,
                                 Slice<std::string_view> with_value);

// Whether no function may have this name.
bool is_reserved(std::string_view name);

// The signature and options of a `def`, an `edef` or a stage.
Declaration read_declaration(const TopLevel& top, TypeReader& types);

}  // namespace rewrite
