#include "rewrite/egraph.hpp"

#include <set>

#include "terms.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

const Engine& ring() {
  static const Engine loaded = *Engine::load(job_for(R"(
(edef f Integer Integer :cost 10)
(edef noisy Integer () :effect)
(fact degree Integer Integer :merge min)
(infer "degree.literal" (n : Integer) (degree n) 0 :when ($const n))
(infer "degree.f" (x : Integer) (degree (f x)) 1)
(infer "degree.mul" ((a : Integer) (b : Integer)) (degree (mul a b)) (add (degree a) (degree b)))
(equiv "add.commute" ((a : Integer) (b : Integer)) (add a b) (add b a))
(equiv "add.associate" ((a : Integer) (b : Integer) (c : Integer)) (add a (add b c)) (add (add a b) c))
(rule "add.fold" ((a : Integer) (b : Integer)) (add a b) ($eval (add a b)) :when (and ($const a) ($const b)))
(rule "mul.zero" (x : Integer) (mul x 0) 0)
(rule "sub.same" (x : Integer) (sub x x) 0))"));
  return loaded;
}

Expr sum_of(std::string_view names) {
  const Expr first = var(std::string(1, names[0]));
  return names.size() == 1 ? first : call("add", first, sum_of(names.substr(1)));
}

std::set<std::string> members_of(EGraph& graph, EGraph::Id id) {
  std::set<std::string> all;
  for (const Expr& member : *graph.members(id)) all.insert(to_string(member));
  return all;
}

TEST_CASE("a merge carries over to the terms around, without a run") {
  EGraph graph(ring());
  const auto left = *graph.add(call("f", call("f", var("x"))));
  const auto right = *graph.add(call("f", var("y")));
  CHECK_FALSE(*graph.equal(left, right));
  REQUIRE(graph.merge(*graph.add(call("f", var("x"))), *graph.add(Expr::variable("y"))));
  CHECK(*graph.equal(left, right));
  CHECK(shown(graph.extract(left)) == "(f y)");
  CHECK(*graph.equal(*graph.add(call("neg", call("f", var("x")))), *graph.add(call("neg", var("y")))));
}

TEST_CASE("runs go on where the last one stopped, and end as one run does") {
  EGraph whole(ring());
  REQUIRE(whole.add(sum_of("abcde")));
  const EGraph::Report expected = *whole.run();
  CHECK(expected.stop == EGraph::Stop::Saturated);
  CHECK(expected.classes == 31);

  EGraph graph(ring());
  const auto sum = *graph.add(sum_of("abcde"));
  CHECK(graph.run({.iterations = 1})->stop == EGraph::Stop::Iterations);
  CHECK(graph.run({.nodes = 40})->stop == EGraph::Stop::Nodes);
  CHECK(*graph.extract(sum) == sum_of("abcde"));
  CHECK(graph.run()->nodes == expected.nodes);
  CHECK(*graph.equal(sum, *graph.add(sum_of("edcba"))));
  CHECK(members_of(graph, *graph.add(sum_of("ab"))) == std::set<std::string>{"(add a b)", "(add b a)"});
}

TEST_CASE("rules see what is added and merged after a run") {
  EGraph graph(ring());
  const auto sum = *graph.add(call("add", num(1), call("add", var("y"), var("x"))));
  REQUIRE(graph.run());
  REQUIRE(graph.merge(*graph.add(var("x")), *graph.add(num(2))));
  REQUIRE(graph.run());
  CHECK_THAT(shown(graph.extract(sum)), Catch::Equals("(add 3 y)") || Catch::Equals("(add y 3)"));
}

TEST_CASE("a term that may trap is replaced, but never becomes equal to what does not") {
  EGraph graph(ring());
  const auto risky = *graph.add(call("mul", call("div", var("x"), var("y")), num(0)));
  const auto zero = *graph.add(num(0));
  for (int round = 0; round < 3; ++round) {
    REQUIRE(graph.run());
    CHECK(shown(graph.extract(risky)) == "0");
    CHECK_FALSE(*graph.equal(risky, zero));
    CHECK(members_of(graph, risky) == std::set<std::string>{"(mul (div x y) 0)"});
  }
}

TEST_CASE("rules fire under binders, whose variables stay inside") {
  EGraph graph(ring());
  const auto vector = *graph.add(
      call("build", var("n"), Expr::lambda({var("i")}, call("f", call("sub", var("i"), var("i"))))));
  REQUIRE(graph.run());
  CHECK(shown(graph.extract(vector)) == "(build n (lam (i : Integer) (f 0)))");
  CHECK(members_of(graph, *graph.add(num(0))) == std::set<std::string>{"0"});
  CHECK(*graph.equal(vector, *graph.add(graph.members(vector)->at(0))));
}

TEST_CASE("a class has the facts of all its members") {
  EGraph graph(ring());
  const auto product = *graph.add(call("mul", call("f", var("x")), var("y")));
  CHECK(*graph.fact("degree", product) == std::nullopt);
  REQUIRE(graph.merge(*graph.add(var("y")), *graph.add(call("f", num(1)))));
  CHECK(*graph.fact("degree", product) == num(2));
  CHECK_THAT(graph.fact("rank", product).rendered(), Contains("there is no fact `rank` of Integer"));
}

TEST_CASE("a contradiction is an error, and so is every call after it") {
  EGraph graph(ring());
  const auto sum = *graph.add(call("add", num(1), num(1)));
  REQUIRE(graph.merge(sum, *graph.add(num(3))));
  CHECK_THAT(graph.run().rendered(),
             Contains("so a merge or a rule is wrong") && Contains("\"add.fold\" has fired"));
  CHECK_THAT(graph.extract(sum).rendered(), Contains("an earlier error"));

  EGraph merged(ring());
  const auto one = *merged.add(num(1));
  REQUIRE(merged.merge(one, *merged.add(num(2))));
  CHECK_THAT(merged.equal(one, one).rendered(), Contains("1 has become equal to 2"));
}

TEST_CASE("each misuse of an e-graph has its error, and leaves it as it was") {
  EGraph graph(ring());
  const auto x = *graph.add(var("x"));
  CHECK_THAT(graph.merge(x, *graph.add(Expr::floating(1))).rendered(),
             Contains("cannot merge Integer with Float"));
  CHECK_THAT(graph.merge(x, *graph.add(call("noisy"))).rendered(), Contains("an effect"));
  CHECK_THAT(graph.add(Expr::variable("x", "Bool")).rendered(), Contains("`x` is Bool here"));
  CHECK_THAT(graph.add(call("f", Expr::variable("y", "Bool"))).rendered(), Contains("no `f` takes Bool"));
  CHECK(graph.add(var("y")));
  CHECK_THAT(graph.run({.nodes = -1}).rendered(), Contains("negative"));
  CHECK_THAT(graph.extract({}).rendered(), Contains("does not come from this e-graph"));
  CHECK_THAT(EGraph(ring()).extract(x).rendered(), Contains("does not come from this e-graph"));

  EGraph moved = std::move(graph);
  CHECK_THAT(graph.run().rendered(), Contains("moved from"));  // NOLINT(bugprone-use-after-move)
  CHECK(shown(moved.extract(x)) == "x");
}

}  // namespace
}  // namespace rewrite::testing
