#pragma once

#include <set>
#include <string>
#include <string_view>

#include "ir/term.hpp"
#include "support/containers.hpp"

namespace rewrite::backend {

// The text of engine/emit/runtime/NAME.hpp, which the build embeds; empty if there is none.
std::string_view runtime_file(std::string_view name);

std::uint64_t fingerprint(std::string_view text);

// Spells types, and remembers which parts of the runtime the code has needed.
class Runtime {
 public:
  explicit Runtime(bool single_precision) : single_precision_(single_precision) {}

  void need(std::string_view part);
  // Each with its angle brackets or quotes. A header of the program's comes after the types, and may use any.
  void include(std::string_view header) { headers_.emplace(header); }
  void include_own(std::string_view header);
  bool has_own_headers() const { return !own_headers_.empty(); }

  // "auto" if it holds a function.
  std::string spell(Type type);
  // Of a Lam: "double(Int, bool)".
  std::string spell_signature(Type type);
  std::string literal(Term term);

  // The code in its namespace, after the includes, the runtime and the aliases that spelled types refer to.
  std::string enclose(const std::string& code, const std::string& name_space) const;

 private:
  std::string spell_anew(Type type);
  std::string spell_opaque(Type type);
  std::string spell_parameter(Type type);
  std::string spell_list(std::span<const Type> types);
  std::string alias(std::string name, std::string_view definition);

  bool single_precision_;
  std::set<std::string, std::less<>> headers_;
  std::set<std::string, std::less<>> own_headers_;
  std::set<std::string, std::less<>> parts_;
  std::set<std::size_t> arities_;
  std::string code_;
  std::string aliases_;
  Set<Symbol> templates_;  // the types with parameters that `aliases_` declares
  Map<Type, std::string> spellings_;
};

}  // namespace rewrite::backend
