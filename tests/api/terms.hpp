#pragma once

// Short spellings for the tests of the embedding API.

#include "harness/catch.hpp"
#include "harness/program.hpp"
#include "rewrite/engine.hpp"

namespace rewrite::testing {

inline Expr num(std::int64_t value) { return Expr::integer(value); }
inline Expr var(std::string name) { return Expr::variable(std::move(name), "Integer"); }

template <class... Operands>
Expr call(std::string function, const Operands&... operands) {
  return Expr::call(std::move(function), {operands...});
}

// The term, or else the errors.
inline std::string shown(const Outcome<Expr>& outcome) {
  return outcome ? to_string(*outcome) : outcome.rendered();
}

}  // namespace rewrite::testing
