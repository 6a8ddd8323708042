#include <malloc.h>

#include <latch>
#include <thread>

#include "harness/process.hpp"
#include "terms.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

const std::string algebra = R"(
(edef blend Integer (Integer Integer) :cost 40)
(edef label Integer String)
(def twice (Tuple 't 't) (x : 't) (tuple x x))
(def square Integer (x : Integer) (mul x x))
(rule "add.zero" (x : Integer) (add x 0) x)
(rule "add.fold" ((a : Integer) (b : Integer)) (add a b) ($eval (add a b)) :when (and ($const a) ($const b)))
(rule "label.same" (s : String) (sub (label s) (label s)) 0)
(rule "label.one" () (label "one") 1)
(rule "abs.twice" (x : Integer) (abs x) (get$1$2 (twice x)) :when (gte x 0))
(rule "max.spin" ((a : Integer) (b : Integer)) (max a b) (max b a))
(equiv "blend.swap" ((a : Integer) (b : Integer)) (blend a b) (blend b a))
(equiv "blend.merge" ((k : Integer) (a : Integer) (b : Integer))
  (sub (blend k a) (blend k b)) (blend k (sub a b))))";

const Engine& engine() {
  static const Engine loaded = [] {
    Job job = job_for(algebra);
    job.limits.rewrite_steps = 100;
    job.limits.nesting = 5000;
    return *Engine::load(job);
  }();
  return loaded;
}

Expr gap(const Expr& k) { return call("sub", call("blend", var("p"), k), call("blend", k, var("q"))); }

// The sum of the squares below n.
Expr squares(const Expr& n) {
  const Expr square = Expr::lambda({var("i")}, call("square", var("i")));
  return call("sum", call("map", square, call("range", n)));
}

TEST_CASE("an engine simplifies with its own rules, and saturates with its equivs too") {
  CHECK(shown(engine().simplify(call("add", var("x"), call("add", num(2), num(-2))))) == "x");
  CHECK(shown(engine().simplify(call("mul", var("x"), num(1)))) == "(mul x 1)");
  CHECK(*engine().simplify(gap(var("k"))) == gap(var("k")));
  CHECK(shown(engine().saturate(gap(call("add", var("k"), num(0))))) == "(blend k (sub p q))");
}

TEST_CASE("a string that no file holds is equal to itself, and to no other") {
  const auto label = [](const char* text) { return call("label", Expr::string(text)); };
  CHECK(shown(engine().simplify(call("sub", label("my own"), label("my own")))) == "0");
  CHECK(shown(engine().simplify(call("sub", label("my own"), label("one")))) == "(sub (label \"my own\") 1)");
}

TEST_CASE("what a pipeline makes can be handed back") {
  const Expr fused = *engine().optimise(squares(var("n")), "fuse");
  CHECK(fused.kind() == Expr::Kind::Stream);
  CHECK(*engine().check(fused) == fused);
  const Expr lowered = *engine().optimise(squares(var("n")), "lower");
  CHECK_THAT(to_string(lowered), Contains("(loop ") && !Contains("stream"));
  CHECK(*engine().check(lowered) == lowered);

  const Expr closed = Expr::let(var("n"), num(4), lowered);
  CHECK(text_of(run(job_for("(def f Integer () " + to_string(*engine().check(closed)) + ")"),
                    {.entry = {"f"}})) == "14\n");
  CHECK_THAT(shown(engine().optimise(num(1), "fuze")), Contains("no phase named `fuze`"));
}

TEST_CASE("every form is checked, and comes back with its type") {
  const Expr i = Expr::variable("i");
  const Expr f = Expr::variable("f");
  const Expr body = Expr::branch(call("lt", i, var("n")), Expr::jump("go", {Expr::apply(f, {i})}),
                                 Expr::tuple({i, Expr::dummy({"Tensor", {"2", "Float"}})}));
  const Expr expr = Expr::let(
      f, Expr::lambda({var("k")}, call("add", var("k"), num(1))),
      Expr::unpack({Expr::variable("a"), Expr::variable("b")}, Expr::loop("go", {i}, {num(0)}, body),
                   Expr::assertion(Expr::boolean(true), Expr::get(call("twice", Expr::variable("b")), 1))));
  const Expr checked = *engine().check(expr);
  CHECK(checked == expr);
  CHECK(checked.type() == ExprType("Tensor", {"2", "Float"}));
  CHECK(to_string(checked.binders()[0].type()) == "(Lam Integer Integer)");
  CHECK(to_string(checked) ==
        "(let (f (lam (k : Integer) (add k 1))) (let ((a b) (loop go ((i 0)) (if (lt i n) (go (f i)) "
        "(tuple i ($dummy (Tensor 2 Float)))))) (assert true (get$2$2 (twice b)))))");
}

TEST_CASE("a result never captures a variable") {
  // `y` becomes the free `x`, under a parameter of that name.
  const Expr inner = Expr::lambda({var("x")}, call("blend", var("x"), var("y")));
  const Expr expr = Expr::let(var("y"), var("x"), call("build", num(100), inner));
  CHECK_THAT(shown(engine().optimise(expr, "simplify")), Contains("(lam (x'2 : Integer) (blend x'2 x))"));
}

TEST_CASE("a mistake in a term is an error at the caller's place") {
  const Expr wrong = call("add", var("x"), Expr::floating(1.5)).at({"user.c", 7, 3});
  const Outcome<Expr> outcome = engine().simplify(call("neg", wrong).at({"user.c", 7, 1}));
  REQUIRE(outcome.diagnostics.size() == 1);
  const Diagnostic& error = outcome.diagnostics[0];
  CHECK(std::tuple(error.file, error.line, error.column) == std::tuple("user.c", 7, 3));
  CHECK_THAT(error.rendered,
             Catch::StartsWith("user.c:7:3: error: no `add` takes (Tuple Integer Float)\n  (add x 1.5)\n"));
  CHECK_THROWS_WITH(*outcome, outcome.rendered());

  const Outcome<Expr> inside = engine().check(Expr::tuple({call("label", num(1))}).at({"user.c", 9, 1}));
  CHECK(inside.diagnostics.at(0).line == 9);
  CHECK(inside.diagnostics.at(0).notes.at(0).file == "test.ks");
}

TEST_CASE("a rewritten term keeps the place of what it replaces") {
  const Expr sum = call("add", num(1), num(2)).at({"user.c", 2, 9});
  const Expr result = *engine().simplify(call("neg", sum).at({"user.c", 2, 5}));
  CHECK(*result.place() == Place{"user.c", 2, 5});
  CHECK(result.operands()[0].as_integer() == 3);
  CHECK(*result.operands()[0].place() == Place{"user.c", 2, 9});
}

TEST_CASE("each misuse of a term has its error, and leaves the engine as it was") {
  const Expr x = Expr::variable("x");
  const auto in_loop = [](const Expr& body) { return Expr::loop("go", {}, {}, body); };
  Expr deep = num(1);
  for (int i = 0; i < 5000; ++i) deep = call("neg", deep);
  Expr wide = num(1);
  for (int i = 0; i < 100; ++i) wide = call("add", wide, wide);
  const std::vector<std::pair<Expr, std::string>> cases{
      {call("blnd", num(1), num(2)), "did you mean `blend`?"},
      {x, "`x` needs a type"},
      {Expr::variable("x", "Flaot"), "did you mean `Float`?"},
      {Expr::variable("x", "'t"), "no value has the type 't"},
      {Expr::variable("x", "Vec"), "`Vec` takes 1 operand"},
      {Expr::variable("x", {"Tensor", {"-1", "Float"}}), "rank"},
      {Expr::dummy({}), "needs a type"},
      {Expr::tuple({var("x"), Expr::variable("x", "Float")}), "`x` is Float here, but Integer"},
      {Expr::let(num(1), num(2), num(3)), "only a variable can be bound"},
      {Expr::unpack({x}, num(2), x), "expected a tuple of 1"},
      {Expr::get(num(1), 0), "expected a tuple"},
      {Expr::get(Expr::tuple({}), 0), "no such component"},
      {Expr::branch(num(1), num(2), num(3)), "a condition must be Bool"},
      {Expr::apply(num(1), {}), "not a function"},
      {Expr::lambda({var("x")}, x), "a term must give data"},
      {Expr::loop("go", {x}, {}, x), "1 variable, but 0 initial values"},
      {Expr::jump("go", {}), "no loop named `go`"},
      {in_loop(Expr::jump("go", {num(1)})), "`go` takes 0 operands"},
      {in_loop(Expr::let(x, Expr::jump("go", {}), num(1))), "tail position"},
      {in_loop(Expr::variable("go")), "not a value"},
      {in_loop(Expr::jump("go", {})), "never gives a value"},
      {call("max", var("a"), var("b")), "\"max.spin\" still firing"},
      {deep, "nested more than 5000 deep"},
      {wide, "give what it shares a `let`"}};
  for (const auto& [expr, message] : cases) {
    CHECK_THAT(engine().simplify(expr).rendered(), Contains(message));
    CHECK(shown(engine().simplify(call("add", var("x"), num(0)))) == "x");
  }
}

TEST_CASE("rules that contradict each other are an error that names them") {
  const Engine wrong = *Engine::load(job_for(R"((edef g Integer Integer)
(rule "g.one" (x : Integer) (g x) 1) (rule "g.two" (x : Integer) (g x) 2))"));
  CHECK_THAT(shown(wrong.saturate(call("g", var("x")))), Contains("\"g.one\"") && Contains("\"g.two\""));
}

TEST_CASE("effects stay in order, and a derivative stays a call") {
  const Expr printed = call("add", call("print", num(1)), call("mul", call("print", num(2)), num(0)));
  CHECK_THAT(shown(engine().optimise(printed)), Catch::Matches(R"(.*\(print 1\).*\(print 2\).*)"));
  const Expr y = Expr::variable("y", "Float");
  CHECK_THAT(shown(engine().optimise(call("grad", Expr::lambda({y}, call("sin", y)), y))),
             Catch::StartsWith("(grad "));
}

TEST_CASE("a mistake in a file is an error of the load") {
  const Outcome<Engine> outcome = Engine::load(job_for("\n(rule \"r\" (x : Float) (sinn x) x)"));
  CHECK_FALSE(outcome);
  CHECK_THAT(outcome.rendered(), Contains("test.ks:2:24: error: unknown function `sinn`"));
}

TEST_CASE("one engine serves several threads, after its files have gone") {
  const Engine shared = [] {
    const Scratch folder;
    write_text(folder.path / "algebra.rules", algebra);
    write_text(folder.path / "all.rules", "(import \"algebra.rules\")");
    Job job = job_for("");
    job.rules = {{folder.path / "all.rules"}};
    return *Engine::load(job);
  }();
  const auto work = [](const Engine& with) {
    std::string all;
    for (int i = 0; i < 40; ++i) {
      const Expr k = call("add", call("abs", num(i)), call("label", Expr::string("s" + std::to_string(i))));
      all += shown(with.simplify(call("twice", Expr::tuple(std::vector(i, k)))));
      all += shown(with.saturate(gap(call("add", num(i), num(1)))));
    }
    return all + shown(with.optimise(squares(var("n"))));
  };

  std::vector<std::string> results(3);
  std::latch start(std::ssize(results));
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (std::string& result : results) {
    threads.emplace_back([&] {
      start.arrive_and_wait();
      result = work(shared);
    });
  }
  for (std::thread& thread : threads) thread.join();
  const std::string alone = work(engine());
  CHECK_THAT(alone, Contains("(blend 40 (sub p q))") && !Contains("error"));
  for (const std::string& result : results) CHECK(result == alone);
}

TEST_CASE("memory does not grow with the number of calls, or of names") {
  int next = 0;
  const auto bytes_after = [&](int rounds) {
    for (const int end = next + rounds; next < end; ++next) {
      const std::string name = "a name that is never used again " + std::to_string(next);
      const Expr k = call("add", call("add", var(name), num(0)), call("label", Expr::string(name)));
      REQUIRE(engine().simplify(Expr::let(var(name + "'"), k, call("abs", num(next)))));
      REQUIRE(engine().saturate(gap(k)));
      REQUIRE(engine().optimise(squares(k), "fuse"));
      REQUIRE_FALSE(engine().check(call("label", k)));
    }
    return mallinfo2().uordblks + mallinfo2().hblkhd;
  };
  const std::size_t warm = bytes_after(20);
  CHECK(bytes_after(200) <= warm + 8000);
}

}  // namespace
}  // namespace rewrite::testing
