#pragma once

#include <string>
#include <vector>

#include "ir/function.hpp"
#include "print/layout.hpp"
#include "support/containers.hpp"

namespace rewrite {

class Program;

// On one line, for messages. Variables are renamed only where one would hide another.
// Past about `most_nodes` nodes, the rest of the term is written as "...".
std::string to_string(Term term, std::size_t most_nodes = SIZE_MAX);

// The same, indented over several lines, with no final newline.
std::string to_pretty_string(Term term, std::size_t most_nodes = SIZE_MAX, std::ptrdiff_t width = page_width);

struct PrintOptions {
  bool one_argument = false;      // write `(f (tuple a b))` for `(f a b)`
  bool all_declarations = false;  // also the program's edefs, stages and types that nothing printed needs
  // Gets the offset in the text of each call and stage of a def, and of the binding of each `let`'s variable.
  Map<Term, std::size_t>* offsets = nullptr;
};

// `.ks` that reads back: `roots` and all that they need from outside the library, as they now stand.
std::string print_program(Program& program, const std::vector<Function*>& roots,
                          const PrintOptions& options = {});

}  // namespace rewrite
