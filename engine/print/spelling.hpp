#pragma once

#include <vector>

#include "ir/function.hpp"
#include "support/containers.hpp"

namespace rewrite {

class Program;

// How functions and forms are spelled, so that a file of the program reads them back as themselves.
class Spelling {
 public:
  // For messages, where nothing hides the library.
  Spelling() = default;
  explicit Spelling(const Program& program);

  // `f`, `[rev [f Float]]` or `[lib f]`.
  Symbol of_function(const Function& function) const;
  // `loop` or `[lib loop]`.
  Symbol of_form(std::string_view name) const;

 private:
  struct Overloads {
    Set<Type> exact;
    std::vector<Type> generic;
  };

  bool is_hidden(const Function& function) const;

  Map<Symbol, Overloads> declared_;  // outside the library
};

// The `f` of "[shape [rev f]]".
std::string_view base_name(std::string_view name);

}  // namespace rewrite
