#include "library.hpp"

namespace rewrite::reference {

const Builtin* builtin(std::string_view name) {
  static const Builtins all = [] {
    Builtins both = scalar_functions();
    both.merge(tensor_functions());
    both["show_derivatives"] = show_derivatives;
    return both;
  }();
  const auto found = all.find(name);
  return found == all.end() ? nullptr : &found->second;
}

// A probe hands on only blanks, so that no tensor in it has elements.
Datum call_builtin(Run& run, std::string_view name, Data operands) {
  run.spend();
  const Datum argument = argument_of(std::move(operands));
  return (*builtin(name))(run, run.is_probing() ? blank(argument) : argument);
}

}  // namespace rewrite::reference
