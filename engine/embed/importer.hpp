#pragma once

#include "embed/node.hpp"
#include "front/builder.hpp"
#include "support/local_symbols.hpp"

namespace rewrite::embed {

// Makes terms of a caller's Exprs, through the Builder. They share their free variables, by name.
//
// Each node gets a Position of its own, past those of any file. Errors and rewritten terms carry that, and so
// lead back to the caller's place.
class Importer {
 public:
  static constexpr std::uint32_t first_position = 1U << 31U;

  struct Site {
    const Expr* expr;
    const Expr::Node* placed;  // it or the nearest node around it that has a place, or else the outermost
  };

  explicit Importer(Program& program) : program_(program), builder_(program) {}

  // Throws an Error if it is ill typed, and then declares no variable.
  Term import(const Expr& expr);
  // Of an Integer, Float, Bool or String.
  Term literal(const Expr& expr, Position at);
  // A Lambda over its free variables and these others, since the engine wants a definition.
  Term closed(Term body, VariableSet others = {}) const;
  // Whether all of them are among the caller's free variables.
  bool declares(VariableSet variables) const;

  // Null if the name is not that of a free variable.
  Term free_variable(Symbol name) const;
  // Null if the position is in a file.
  const Site* site_at(Position position) const;

  LocalSymbols symbols;

 private:
  class Scope;

  Term build(const Expr& expr, const Expr::Node* placed);
  Term node(const Expr& expr, Position at);
  Terms build_all(Slice<Expr> operands, Position around);
  Term build_in(const Expr& expr, Position around) { return build(expr, site_at(around)->placed); }
  Term variable(const Expr& expr, Position at);
  Term get(const Expr& expr, Position at);
  Term stage(const Expr& expr, Position at);
  Term let(const Expr& expr, Position at);
  Term loop(const Expr& expr, Position at);
  Term join(const Expr& expr, Position at);
  Term jump(const Expr& expr, Position at);

  // Without `types`, the binders must give their own.
  Terms bind(Scope& scope, Slice<Expr> binders, Slice<Type> types, Term value, Position around);
  Position position_for(const Expr& expr, const Expr::Node* placed);
  // It must agree with `known`, and is needed if that is null.
  Type type_of(const Expr& expr, Type known, Position at);

  Program& program_;
  Builder builder_;
  std::deque<Expr> roots_;  // they keep the sites alive
  std::vector<Site> sites_;
  Terms free_;
  Map<Symbol, Term> free_by_name_;
  Map<VariableId, Term> free_by_id_;
  Map<Symbol, Term> bound_;
  std::int64_t depth_ = 0;
};

}  // namespace rewrite::embed
