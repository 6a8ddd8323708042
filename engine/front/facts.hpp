#pragma once

#include <deque>
#include <vector>

#include "front/rule.hpp"
#include "front/top_level.hpp"
#include "ir/graph.hpp"

namespace rewrite {

class Program;

// A `fact` as it is written, perhaps polymorphic.
struct FactDeclaration {
  Symbol name;
  Origin origin = Origin::Program;
  Position position;
  Type value;
  Type subject;
  std::vector<TypeConstraint> constraints;
  const Form* merge = nullptr;
  const Form* holds = nullptr;
};

// The facts of a program. They are no functions and have names of their own, so a fact may be called `size`.
// One name may be declared for several types of subject.
class DeclaredFacts {
 public:
  explicit DeclaredFacts(Program& program) : program_(program) {}

  // Enters and type-checks the facts among the forms, whose functions have been declared.
  void add(Slice<TopLevel> tops, std::vector<Problem>& problems);

  bool empty() const { return all_.empty(); }
  // As a file of that origin sees them.
  Slice<const FactDeclaration*> named(Symbol name, Origin origin = Origin::Program) const;
  // Null unless exactly one declaration could take the subject.
  const FactDeclaration* find(Symbol name, Type subject) const;
  // Null if none could, and Unknown where a generic subject leaves it open.
  Type value_type(Symbol name, Type subject) const;

  // The `:merge` at one type of subject, as a Lambda. Throws an Error if it has none at that type.
  Term merge(const FactDeclaration& fact, Type subject);
  // How many of those it has made, and keeps.
  std::size_t merge_count() const { return merges_.size(); }
  // The `:holds`, said of two parts of a rule.
  Term meaning(const FactDeclaration& fact, Term subject, Term value);

 private:
  void declare(const TopLevel& top);
  Term apply(const FactDeclaration& fact, const Form& function, Type subject, Slice<Term> operands,
             Type result, bool is_generic);

  Program& program_;
  std::deque<FactDeclaration> all_;
  Map<Symbol, SmallVector<const FactDeclaration*, 1>> by_name_;
  Map<std::pair<const FactDeclaration*, Type>, Term> merges_;
};

// In a rule, `(NAME SUBJECT)` is a Meta term of the subject and the name.
Term read_of_fact(Graph& graph, Symbol name, Type value, Term subject, Position at);
bool reads_fact(Term term);
inline Symbol fact_read_by(Term read) { return read[1].name(); }
// Those in the guard and the right side, outermost first.
Terms fact_reads(const Rule& rule);

// The rules, and after them every `infer` of a fact that they read, directly or not, whatever its file.
std::vector<const Rule*> with_inferences(const Program& program, std::vector<const Rule*> rules);

}  // namespace rewrite
