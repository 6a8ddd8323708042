#pragma once

#include <functional>

#include "derive/leaves.hpp"
#include "derive/steps.hpp"
#include "front/program.hpp"

namespace rewrite::derive {

// Makes terms of Code and leaves. One variable may be bound in several places, as long as none is inside
// another's scope; whoever finishes a term copies it, which sets them apart.
class Writer {
 public:
  explicit Writer(Program& given) : program(given), graph(given.graph) {}

  Term library(std::string_view name, Slice<Term> operands) {
    return program.call(name, operands, Origin::Library, at);
  }
  Term call(Function& callee, Slice<Term> leaves);
  Term variable(std::string_view name, Type type) { return graph.variable(Symbol(name), type); }
  // A new variable for each atom.
  Terms like(Slice<Term> atoms);
  Terms dummies(Slice<Type> types);

  Term check(Term condition) { return graph.assertion(condition, graph.boolean(true), at); }
  // An atom for the value.
  Term bind(Code& code, Term value, std::string_view name);
  Terms unpack(Code& code, Term value, std::string_view name);
  Term pack(Type type, Slice<Term> leaves);

  Term around(const Code& code, Term body);
  Term giving(const Code& code, Slice<Term> atoms) { return around(code, graph.argument_of(atoms, at)); }
  Term giving(const Block& block) { return giving(block.code(), block.results); }
  // Gives `results`, from the state at which the condition fails.
  Term loop(Slice<Term> state, Slice<Term> start, Term condition, const Code& body, Slice<Term> next,
            Slice<Term> results);
  // Takes the state through the body at every index.
  Term for_each_index(Slice<Term> size, Slice<Term> index, Slice<Term> state, Slice<Term> start,
                      const Code& body, Slice<Term> next);
  // A call of `build`, `sumbuild` or the like.
  Term tabulate(std::string_view name, Slice<Term> size, Slice<Term> index, Term element);
  // The value of a Build or a Sum, with another body.
  Term tabulate(const Step& step, const Code& body);
  // The term with its value's leaves in place of its value.
  Term as_leaves(Term term);

  // A def that the program did not write, named after one that it did. It has no body yet.
  Function& invent(const Function& model, std::string_view suffix, Type argument, Type result);
  void define(Function& invented, Slice<Term> parameters, Term body);

  Program& program;
  Graph& graph;
  Position at;  // of what is written next

 private:
  Term pack_next(Type type, const Term*& next);
};

}  // namespace rewrite::derive
