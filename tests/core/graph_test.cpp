#include "ir/graph.hpp"

#include "harness/catch.hpp"
#include "harness/program.hpp"
#include "ir/substitute.hpp"
#include "print/printer.hpp"

namespace rewrite {
namespace {

// The Lambda of the def `f` in the text.
Term lambda_of(Program& program, std::string text) {
  testing::load(program, std::move(text));
  return testing::definition(program, "f").body;
}

}  // namespace

TEST_CASE("operands with effects are bound in order, with those that may trap before them") {
  Program program;
  const Term body = lambda_of(program, "(def f Integer (n : Integer) (add (div 1 n) (print n)))").body();
  REQUIRE(body.is(Kind::Let));
  CHECK(to_string(body[0]) == "(div 1 n)");
  CHECK(to_string(body[1][0]) == "(print n)");
  CHECK(body[1][1].is_total());
}

TEST_CASE("a call has the effects of the functions that it is handed, and no others") {
  Program program;
  const Term body = lambda_of(program, R"(
    (def use Integer (g : Lam Integer Integer) (g 1))
    (def f Integer (c : Bool) (if c (use (lam (x : Integer) (print x))) (use (lam (x : Integer) x)))))")
                        .body();
  CHECK(body[1].has_effect());
  CHECK(body[2].is_total());
}

TEST_CASE("a copy is equal, and binds other variables") {
  Program program;
  const Term lambda =
      lambda_of(program, "(def f Integer (n : Integer) (sumbuild n (lam (i : Integer) (mul i n))))");
  const Term copied = copy(program.graph, lambda);
  CHECK(equal(lambda, copied));
  CHECK(lambda.binders()[0] != copied.binders()[0]);
  CHECK(!equal(lambda.body(), copied.body()));
}

TEST_CASE("binding a value never moves its work into a loop") {
  Program program;
  const Term lambda = lambda_of(program, R"(
    (def f Integer ((n : Integer) (k : Integer)) (sumbuild n (lam (i : Integer) k))))");
  const Term work = program.call("neg", {program.graph.integer(3)});
  CHECK(to_string(bind_argument(program.graph, lambda.body(), lambda.binders(), {work, work})) ==
        "(let (k (neg 3)) (sumbuild (neg 3) (lam (i : Integer) k)))");
}

TEST_CASE("zeros of different sign are different terms, and NaN is the same as itself") {
  Graph graph;
  const double nan = std::numeric_limits<double>::quiet_NaN();
  CHECK(!equal(graph.floating(0.0), graph.floating(-0.0)));
  CHECK(equal(graph.floating(nan), graph.floating(nan)));
}

}  // namespace rewrite
