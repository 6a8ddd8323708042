#include "rewrite/egraph.hpp"
#include "terms.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;
using Operands = const std::vector<Expr>&;

const Job job = job_for(R"(
(edef is_positive Bool Integer)
(edef digits Integer Integer)
(edef cycles Float (String Integer))
(edef fast Integer Integer :cost 5)
(edef slow Integer Integer :cost 3)
(edef width Integer Integer :cost 9)
(edef pair (Tuple Integer Integer) Integer)
(fact places Integer Integer :merge min)
(infer "places.literal" (n : Integer) (places n) (digits n) :when ($const n))
(rule "abs.positive" (x : Integer) (abs x) x :when (is_positive x))
(rule "neg.known" (x : Integer) (neg x) ($eval (add (digits x) (digits 100))))
(rule "width.known" (x : Integer) (width x) ($eval (places x)))
(rule "max.ordered" ((a : Integer) (b : Integer)) (max a b) a :when (is_positive (sub a b)))
(equiv "fast.slow" (x : Integer) (fast x) (slow x))
(cost "slow" (x : Integer) (slow x) (cycles "slow" x)))");

// What the test that is running makes of `is_positive`.
std::function<std::optional<Expr>(Operands)> is_positive;

const Engine& asking() {
  const auto digits = [](Operands operands) -> std::optional<Expr> {
    const auto n = operands[0].as_integer();
    return n ? std::optional(num(std::ssize(std::to_string(*n)))) : std::nullopt;
  };
  const auto cycles = [](Operands operands) -> std::optional<Expr> {
    if (operands[0].name() != "slow" || operands[1].name() == "unheard_of") return std::nullopt;
    return Expr::floating(operands[1].name() == "cold" ? 7.5 : 0.5);
  };
  static const Engine loaded =
      *Engine::load(job, {{"is_positive", [](Operands operands) { return is_positive(operands); }},
                          {"digits", digits},
                          {"cycles", cycles}});
  return loaded;
}

Outcome<Expr> by_either_strategy(const Expr& expr) {
  const auto strategy = GENERATE(&Engine::simplify, &Engine::saturate);
  return (asking().*strategy)(expr);
}

TEST_CASE("a guard may ask a callable about constants and about terms") {
  is_positive = [](Operands operands) {
    const std::string text = to_string(operands[0]);
    return Expr::boolean(text == "n" || text == "(sub n k)" || operands[0].as_integer() > 0);
  };
  const Expr hiding = call("build", num(2), Expr::lambda({var("n")}, call("abs", var("n"))));
  const Expr all = Expr::tuple({call("abs", var("n")), call("abs", var("k")), call("max", var("n"), var("k")),
                                call("max", num(3), num(2)), call("abs", var("c")), hiding});
  CHECK_THAT(shown(by_either_strategy(Expr::let(var("c"), num(4), all))),
             Contains("(tuple n (abs k) n 3 ") && !Contains("(abs c)") && !Contains("(abs 4)") &&
                 Contains("(lam (n'2 : Integer) (abs n'2))"));
}

TEST_CASE("a callable may compute a constant or a fact, or decline to") {
  CHECK(shown(by_either_strategy(Expr::tuple({call("neg", num(12)), call("neg", var("x")),
                                              call("width", num(1234))}))) == "(tuple 5 (neg x) 4)");
}

TEST_CASE("a cost may ask a callable, and is the usual one where that declines") {
  CHECK(shown(asking().saturate(call("slow", var("cold")))) == "(fast cold)");
  CHECK(shown(asking().saturate(call("fast", var("warm")))) == "(slow warm)");
  CHECK(shown(asking().saturate(call("fast", var("unheard_of")))) == "(slow unheard_of)");

  EGraph graph(asking());
  const auto slow = *graph.add(call("slow", var("cold")));
  REQUIRE(graph.run());
  CHECK(shown(graph.extract(slow)) == "(fast cold)");
}

TEST_CASE("a callable that throws, or gives the wrong thing, is an error at the term") {
  is_positive = [](Operands operands) -> Expr {
    if (operands[0].name() == "x") throw std::out_of_range("no such symbol");
    return num(1);
  };
  const bool throws = GENERATE(true, false);
  CHECK_THAT(shown(by_either_strategy(call("abs", var(throws ? "x" : "y")).at({"user.c", 3, 1}))),
             Contains("user.c:3:1: error: the callable `is_positive` ") &&
                 Contains(throws ? "threw: no such symbol" : "gave 1, not a literal Bool"));
}

TEST_CASE("a callable may use the engine, but not the e-graph that asks it") {
  EGraph graph(asking());
  std::string refusal;
  is_positive = [&](Operands operands) {
    refusal = graph.run().rendered();
    return Expr::boolean(asking().simplify(call("neg", operands[0]))->as_integer() == 4);
  };
  const auto id = *graph.add(call("abs", num(7)));
  REQUIRE(graph.run());
  CHECK(shown(graph.extract(id)) == "7");
  CHECK_THAT(refusal, Contains("in the middle of another call"));
}

TEST_CASE("a callable needs an edef that it can answer") {
  const auto never = [](Operands /*operands*/) { return std::nullopt; };
  const auto errors = [](const std::vector<Callable>& callables) {
    return Engine::load(job, callables).rendered();
  };
  CHECK_THAT(errors({{"digit", never}}),
             Contains("no edef for the callable `digit`; did you mean `digits`?"));
  CHECK_THAT(errors({{"pair", never}}), Contains("test.ks:8:1: error: a callable answers only"));
  CHECK_THAT(errors({{"digits", {}}}), Contains("is empty"));
  CHECK_THAT(errors({{"digits", never}, {"digits", never}}), Contains("two callables"));
}

}  // namespace
}  // namespace rewrite::testing
