#pragma once

#include "egraph/proof/trees.hpp"

namespace rewrite::egraph {

// Writes trees as terms over some parameters.
//
// A proof may pass through a term like `(sub i i)` where there is no `i`. What it shows holds for any value,
// so a parameter or a zero of that type stands in, the same one throughout.
class TreeWriter {
 public:
  TreeWriter(const TermGraph& source, const Trees& trees, Slice<Term> parameters);

  Term write(Tree tree);
  // The nodes that it has when written out, up to some huge number.
  std::uint64_t size_of(Tree tree);

 private:
  using Variable = std::tuple<Level, std::size_t, Type>;

  Term write_node(const Node& node);
  Term write_binder(const Meaning& meaning, Operator op, Slice<Tree> parts);
  static Symbol name_of(const Meaning& meaning, Level level, std::size_t position);
  Term stand_in(Type type) const;
  Level level_of(Tree leaf) const { return vocabulary_[trees_[leaf].op].number; }

  Graph& terms_;
  const Vocabulary& vocabulary_;
  const Trees& trees_;
  Slice<Term> parameters_;
  Map<Variable, Term> bound_;
  Set<Term> named_;          // the parameters, and the variables of the fixed nodes around
  std::size_t depth_ = 0;    // of binders
  Map<Tree, Term> written_;  // outside all binders
  Map<Tree, std::uint64_t> sizes_;
};

}  // namespace rewrite::egraph
