#pragma once

#include <deque>
#include <vector>

#include "front/declarations.hpp"
#include "front/type_reader.hpp"
#include "support/error.hpp"

namespace rewrite {

// A `type`, `alias` or `typeset`.
struct TypeDeclaration {
  Symbol name;
  Origin origin = Origin::Program;
  const Form* form = nullptr;
};

// The types and functions that the library, the rule files and the program declare: names and signatures,
// as they are written. It holds no term, and optimising changes nothing in it.
class Declared {
 public:
  explicit Declared(const Limits& limits) : type_reader(limits) {}

  // Takes the `forall`s off the forms, enters the types and functions among them, and gives the new
  // functions that are not the library's.
  std::vector<const Declaration*> add(std::vector<TopLevel>& tops, std::vector<Problem>& problems);
  // If a declaration of this name could not be read, throws its problem again, so that a use of the name
  // that fails is not reported as a new one.
  void require_readable(Symbol name) const;

  // In source order. An edef that repeats a library function is not among them.
  std::deque<Declaration> functions;
  std::deque<TypeDeclaration> types;
  Overloads overloads;
  TypeReader type_reader;

 private:
  void take_off_foralls(TopLevel& top);
  void read_function(const TopLevel& top);
  void declare_function(Declaration declaration);
  bool copies_library(const Declaration& declaration) const;
  bool repeats_library(const Declaration& declaration) const;

  std::vector<const Declaration*> added_;
  Map<Symbol, Problem> unreadable_;
};

}  // namespace rewrite
