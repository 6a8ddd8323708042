#include <thread>

#include "terms.hpp"

namespace rewrite::testing {
namespace {

Expr doubled(Expr expr, int times) {
  while (times-- > 0) expr = call("add", expr, expr);
  return expr;
}

TEST_CASE("an Expr is walked by its kind, name and operands") {
  const Expr x = Expr::variable("x", {"Vec", {"Float"}});
  const Expr expr = Expr::let(x, call("f", num(1), Expr::floating(2.5)), Expr::get(x, 1));
  CHECK(expr.kind() == Expr::Kind::Let);
  CHECK(to_string(expr.binders().at(0).type()) == "(Vec Float)");
  const Expr& value = expr.operands().at(0);
  CHECK(value.name() == "f");
  CHECK(value.operands().at(0).as_integer() == 1);
  CHECK(value.operands().at(0).as_float() == std::nullopt);
  CHECK(value.operands().at(1).as_float() == 2.5);
  CHECK(expr.operands().at(1).component() == 1U);
  CHECK(expr.place() == nullptr);
  CHECK(*expr.at({"a.c", 3, 4}).place() == Place{"a.c", 3, 4});
}

TEST_CASE("Exprs are equal if they are written alike") {
  CHECK(call("f", var("x")) == call("f", Expr::variable("x")).at({"a.c", 1, 1}));
  CHECK(call("f", var("x")) != call("f", var("y")));
  CHECK(Expr::floating(0.0) != Expr::floating(-0.0));
  CHECK(Expr::dummy("Float") != Expr::dummy("Bool"));
  CHECK(num(1) != Expr::boolean(true));
}

TEST_CASE("a term that is huge only when written out is compared and shown in no time") {
  CHECK(doubled(num(1), 200) == doubled(num(1), 200));
  CHECK(doubled(num(1), 200) != doubled(num(2), 200));
  CHECK(to_string(doubled(num(1), 200), 2) == "(add (add ...) ...)");
}

TEST_CASE("a deep term needs no deep stack") {
  std::size_t length = 0;
  std::thread([&] {
    Expr deep = num(1);
    for (int i = 0; i < 100'000; ++i) deep = call("f", deep);
    length = to_string(deep).size();
  }).join();
  CHECK(length == 400'001);
}

}  // namespace
}  // namespace rewrite::testing
