#pragma once

#include <deque>
#include <map>

#include "emit/runtime.hpp"
#include "front/program.hpp"

namespace rewrite::emitter {

// The constant vectors of one C++ file. Their elements are static data, and the code holds views of them.
class Tables {
 public:
  Tables(Program& program, Runtime& runtime) : program_(program), runtime_(runtime) {}

  // Puts a table, which later stages see as one node, in place of each constant `Vec_init`.
  Term extract(Term term);
  // The C++ expression for a table.
  std::string view(Term table) { return place(table).view; }
  // Of the arrays that the views so far refer to.
  std::string definitions() const;

 private:
  struct Placed {
    std::string view;
    int depth = 0;  // of the tables in it
  };
  struct Array {
    std::string elements;
    std::size_t size = 0;
    std::size_t line_start = 0;
    std::string name;
  };

  Term constant(Term term) const;
  Term vector(Term call);
  const Placed& place(Term table);
  std::string initialiser(Term term, int& depth);

  Program& program_;
  Runtime& runtime_;
  std::deque<Function> functions_;
  Map<Term, Term> constants_;  // of let variables
  std::map<const Function*, Placed> placed_;
  std::map<std::pair<int, std::string>, Array> arrays_;  // by depth and element type
};

// The `Vec_init` that a table stands for. Null if the term is no table.
Term contents_of_table(Term term);

}  // namespace rewrite::emitter
