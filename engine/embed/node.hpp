#pragma once

#include "front/function_name.hpp"
#include "rewrite/expr.hpp"

namespace rewrite::inline v1 {

// It refers to nothing that an engine owns, and to no Symbol that is local to a call.
struct Expr::Node {
  struct Parts : std::vector<Expr> {
    Parts() = default;
    Parts(std::vector<Expr> parts) : vector(std::move(parts)) {}
    Parts(std::initializer_list<Expr> parts) : vector(parts) {}
    Parts(const Parts&) = default;
    Parts(Parts&&) = default;
    Parts& operator=(const Parts&) = delete;
    // A term may be far deeper than the caller's stack.
    ~Parts();
  };

  Kind kind;
  std::string name;
  std::int64_t bits = 0;  // a number, a Bool or a component
  Parts operands;
  std::vector<Expr> binders;
  ExprType written;
  std::shared_ptr<const Place> place;
  std::uint64_t size = 0;  // the nodes when it is written out, up to 2^60

  // What an engine has found out. A call that is handed back to one means the same function.
  Type type;
  Type qualifier;
  Origin origin = Origin::Program;
};

}  // namespace rewrite::inline v1
