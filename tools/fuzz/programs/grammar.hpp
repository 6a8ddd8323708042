#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tree.hpp"

namespace rewrite::fuzz {

// What the placeholders of a production stand for.
using Bindings = std::map<std::string, Tree>;

// One way to write an expression of a type. docs/fuzzing.md explains the notation.
struct Production {
  int weight = 0;
  Tree type;
  Tree shape;
  std::set<std::string> tags;  // its options, and the name of its file
  Bindings bindings;           // settled already, in one that the generator has added
};

// The productions in the folder `grammar`.
const std::vector<Production>& grammar();

// The declarations that every generated program may use.
const std::string& shared_declarations();
// What the programs that differentiate need besides.
const std::string& derivative_declarations();

// A capital letter. N stands for a number, R for a number or a Felt, and the others for any data.
bool is_type_placeholder(const Tree& tree);

// Whether any expression can have this type, unlike a function type or a sort such as Size.
bool is_data(const Tree& type);

// Extends the bindings so that the pattern is the type.
bool match(const Tree& pattern, const Tree& type, Bindings& bindings);

}  // namespace rewrite::fuzz
