#pragma once

#include <memory>
#include <vector>

#include "ir/ports.hpp"

namespace rewrite {

// Some of the parts of a term, for a pattern to choose among.
struct Parts {
  Term whole;  // what is captured may use only its free variables. Null for any
  std::vector<Term> terms;
  Map<Term, Term> lets;  // the variables on the way that a pattern sees through, with their values

  // Those of the terms that may be equal to this one.
  Slice<Term> like(Term term) const;

 private:
  mutable Map<std::uint32_t, Terms> by_hash_;
};

// What the patterns that look around a term have worked out about it. A match is tried again for each way to
// divide its sequences, and each attempt must take constant time here.
class Views {
 public:
  explicit Views(Graph& graph) : graph_(graph) {}

  // The term and all that is in it, outermost first.
  const Parts& all(Term term);
  // The work that is done whenever the term runs to its end.
  const Parts& reached(Term term);
  // The work that is done whenever the term runs, and that could as well run first.
  const Parts& certain(Term term);
  // The jumps to a Loop or a Join, or the tuples that an Unpack may be given. In each, the operands line up
  // with the owner's binders. Null if they are not all known.
  const Parts* sources(Term owner);
  // An earlier variable of the Loop that always has the same value, or null.
  Term twin(Term loop, std::size_t variable);
  Term live(Term term);

  void clear() {
    if (!known_.empty()) known_.clear();
  }

 private:
  struct Known {
    std::unique_ptr<Parts> all, reached, certain, sources;
    bool has_all_sources = false;
    Jumps jumps;
    std::vector<std::size_t> twins;
    Term live;
  };

  Graph& graph_;
  Map<Term, Known> known_;
};

}  // namespace rewrite
