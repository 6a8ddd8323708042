#pragma once

#include "embed/importer.hpp"

namespace rewrite::embed {

// Makes Exprs of terms, with the places and the free variables that the Importer knows. What terms share, so
// do their Exprs.
class Exporter {
 public:
  // Which of the other variables get a suffix, such as `x'2`.
  enum class Renames : std::uint8_t {
    Hiding,  // one that would hide another
    All,     // so that none can be taken for one of the caller's
  };

  explicit Exporter(Importer& importer, Renames renames = Renames::Hiding)
      : importer_(importer), renames_(renames) {}

  Expr expr(Term term);

 private:
  Expr::Node node(Term term);
  Symbol name_for(Term variable);

  Importer& importer_;
  Renames renames_;
  Map<Term, Expr> made_;
  Map<Term, Symbol> names_;
  Map<Symbol, int> in_scope_;  // how many binders of each name are around
  std::size_t suffixes_ = 1;
};

}  // namespace rewrite::embed
