#pragma once

#include <functional>
#include <tuple>
#include <vector>

#include "ir/function.hpp"
#include "support/containers.hpp"

namespace rewrite {

// Terms that values go through in turn: nested calls on vectors, or the stages of a stream.
struct Flow {
  std::vector<Term> terms;
  std::vector<Flow> inputs;  // of the first term, if it takes several
  std::size_t operand = 0;   // which this is, if it is such an input
  const Function* within = nullptr;
  Term variable;  // that a `let` binds to the result, or null

  // Whether the predicate holds of one of its terms, or of those of its inputs.
  bool any_of(const std::function<bool(Term)>& predicate) const;
};

// The functions outside the library that a term reaches.
std::vector<Function*> own_functions(Term entry);

// The flows of those functions, through the terms that `is_wanted` accepts.
std::vector<Flow> find_flows(Term entry, const std::function<bool(const Function&, Term)>& is_wanted);

// The calls that a program's source has. Differentiation puts code of its own among them, at the positions of
// what it differentiates, so they are noted before it runs.
class WrittenCalls {
 public:
  explicit WrittenCalls(const std::vector<Function*>& functions);

  bool contains(const Function& within, Term term) const;

  std::vector<Position> taps;

 private:
  using Key = std::tuple<const Function*, std::uint32_t, const Function*>;

  static Key key(const Function& within, Term term);
  void add(const Function& within, Term term, bool derives, bool may_be_derived);

  Set<Key> calls_;
};

}  // namespace rewrite
