#include "print/spelling.hpp"

#include <algorithm>

#include "front/program.hpp"

namespace rewrite {

std::string_view base_name(std::string_view name) {
  name = name.substr(0, name.find(']'));
  return name.substr(name.rfind(' ') + 1);
}

Spelling::Spelling(const Program& program) {
  for (const Declaration& declaration : program.declared.functions) {
    if (declaration.is_library()) continue;
    Overloads& overloads = declared_[declaration.name];
    // A stage inside `stream` is called without its input, so its argument says too little.
    const Type argument = declaration.is_stage() ? Type::unknown() : declaration.argument;
    if (argument.is_generic()) {
      overloads.generic.push_back(argument);
    } else {
      overloads.exact.insert(argument);
    }
  }
}

bool Spelling::is_hidden(const Function& function) const {
  const auto found = declared_.find(function.name);
  if (found == declared_.end()) return false;
  const auto& [exact, generic] = found->second;
  return function.declaration->is_stage() || function.declaration->variadic ||
         exact.contains(function.argument) ||
         std::ranges::any_of(generic, [&](Type type) { return may_unify(type, function.argument); });
}

Symbol Spelling::of_function(const Function& function) const {
  if (function.declaration == nullptr) return function.name;
  const std::string_view name = function.name.text();
  if (function.declaration->is_library()) {
    return is_hidden(function) ? Symbol(fmt::format("[lib {}]", name)) : function.name;
  }
  // Two derivations of different overloads may take the same argument.
  if (!function.declaration->qualifier || !name.starts_with('[')) return function.name;
  const std::string_view base = base_name(name);
  const auto start = static_cast<std::size_t>(base.data() - name.data());
  const Type qualifier = substitute(function.declaration->qualifier, function.bindings);
  return Symbol(fmt::format("{}[{} {}]{}", name.substr(0, start), base, to_source(qualifier),
                            name.substr(start + base.size())));
}

Symbol Spelling::of_form(std::string_view name) const {
  const Symbol plain(name);
  return declared_.contains(plain) ? Symbol(fmt::format("[lib {}]", name)) : plain;
}

}  // namespace rewrite
