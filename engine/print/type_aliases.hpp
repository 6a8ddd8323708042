#pragma once

#include <string>

#include "support/containers.hpp"
#include "types/type.hpp"

namespace rewrite {

class Program;

// Gives very large types a name, so that a printed program spells each of them out once.
class TypeAliases {
 public:
  explicit TypeAliases(const Program& program);

  std::string spell(Type type);
  // An `alias` on a line for each name that spell() has used.
  const std::string& declarations() const { return declarations_; }

 private:
  Set<Symbol> taken_;
  Map<Type, Symbol> names_;
  std::string declarations_;
  std::size_t last_number_ = 0;
};

}  // namespace rewrite
