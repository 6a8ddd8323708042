#pragma once

#include <set>
#include <string>
#include <string_view>

#include "support/containers.hpp"
#include "support/source.hpp"
#include "types/type.hpp"

namespace rewrite::emitter {

// The text of engine/emit/runtime/NAME.hpp, which the build embeds; empty if there is none.
std::string_view runtime_file(std::string_view name);

// Spells types, and remembers which parts of the runtime the code has needed.
class Runtime {
 public:
  explicit Runtime(bool single_precision) : single_precision_(single_precision) {}

  void need(std::string_view part);
  // With its angle brackets or quotes.
  void include(std::string_view header) { headers_.emplace(header); }

  // "auto" if it holds a function.
  std::string spell(Type type);
  std::string literal(double value);

  // The includes and the runtime.
  std::string prelude() const;
  // The aliases that spelled types refer to.
  const std::string& aliases() const { return aliases_; }

 private:
  std::string spell_anew(Type type);
  std::string spell_list(std::span<const Type> types);
  std::string alias(std::string name, std::string_view definition);

  bool single_precision_;
  std::set<std::string, std::less<>> headers_;
  std::set<std::string, std::less<>> parts_;
  std::set<std::size_t> arities_;
  std::string code_;
  std::string aliases_;
  Map<Type, std::string> spellings_;
};

}  // namespace rewrite::emitter
