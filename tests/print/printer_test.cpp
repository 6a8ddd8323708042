#include "print/printer.hpp"

#include "harness/catch.hpp"
#include "harness/program.hpp"
#include "ir/substitute.hpp"

namespace rewrite::testing {
namespace {

std::string reprint(const std::string& text, const PrintOptions& options = {}) {
  Program program;
  load(program, text);
  return print_program(program, program.definitions(), options);
}

std::string body_of_f(const std::string& text) {
  Program program;
  load(program, text);
  return to_string(definition(program, "f").body.body());
}

TEST_CASE("a printed program is a fixed point of printing") {
  const std::string printed = reprint(GENERATE(
      R"((def f (Tuple Float String Bool) () (tuple -0.0 "a\n\"" true)))",
      "(def f Integer (n : Integer) (loop go ((i 0) (s 0)) (if (lt i n) (go (add i 1) (add s i)) s)))",
      "(def f Integer (t : Tuple Integer) (let ((x) t) (assert (gt x 0) (get$1$1 t))))",
      "(def f (Optional Float) () (missing Float))",
      "(type Handle) (edef open Handle String) (def f Handle () (open \"x\"))",
      "(def [rev [g Float]] Float ((x : Float) (d : Float)) d) (def f Float () ([rev g] 1.0 2.0))",
      "(def f Integer (n : Integer) (stream (range n) (take 3) (fold (lam ((a : Integer) (x : Integer)) x) "
      "0)))"));
  CHECK(reprint(printed) == printed);
}

TEST_CASE("lets that follow each other are one let") {
  CHECK(body_of_f("(def f Float (x : Float) (let (a (sin x)) (let (b (cos a)) (let (c b) c))))") ==
        "(let ((a (sin x)) (b (cos a)) (c b)) c)");
}

TEST_CASE("two bindings are never written like the unpacking of a call") {
  CHECK(body_of_f("(def f Float (x : Float) (let (a x) (let (sin a) sin)))") ==
        "(let (a x) (let ((sin a)) sin))");
}

TEST_CASE("a variable that would be captured is renamed") {
  Program program;
  load(program, "(def f Float ((x : Float) (y : Float)) (let (x (sin y)) (add x y)))");
  const Term lambda = definition(program, "f").body;
  const Term body = substitute(program.graph, lambda.body(), {lambda.binders()[1]}, {lambda.binders()[0]});
  CHECK(to_string(body) == "(let (x_1 (sin x)) (add x_1 x))");
}

TEST_CASE("a variable never hides a function that is called") {
  CHECK(body_of_f("(def f Float (x : Float) (add (sin x) (let (sin x) sin)))") ==
        "(add (sin x) (let (sin_1 x) sin_1))");
}

TEST_CASE("the library is named as such only where the program hides it") {
  CHECK_THAT(reprint("(def neg Float (x : Float) ([lib neg] x)) (def f Integer (n : Integer) (neg n))"),
             Catch::Contains("([lib neg] x)") && Catch::Contains("(neg n)"));
}

TEST_CASE("a polymorphic def is printed once for each type that it is used at") {
  CHECK_THAT(reprint("(def id 't (x : 't) x) (def f (Tuple Integer Float) () (tuple (id 1) (id 2.0)))"),
             Catch::Contains("(def id Integer (x : Integer)") &&
                 Catch::Contains("(def id Float (x : Float)") && !Catch::Contains("'t"));
}

TEST_CASE("an edef brings along what its meaning mentions, and nothing else") {
  Program program;
  load(program, R"((alias Real Float) (alias Whole Integer) (edef unused Float Float)
      (def twice 't (x : 't) (add x x))
      (edef double Real Real :means (lam (x : Real) (twice x)))
      (def f Float (x : Float) (double x)))");
  CHECK_THAT(print_program(program, {&definition(program, "f")}),
             Catch::Contains("(alias Real Float)") && Catch::Contains("(def twice 't") &&
                 !Catch::Contains("unused") && !Catch::Contains("Whole"));
}

TEST_CASE("one argument is a tuple, except for variadic functions") {
  CHECK_THAT(reprint("(def f (Vec Integer) (n : Integer) (Vec_init (add n 1) n))", {.one_argument = true}),
             Catch::Contains("(Vec_init (add (tuple n 1)) n)"));
}

TEST_CASE("the text of a deeply nested term is linear in its size") {
  constexpr std::size_t depth = 100'000;
  std::string text = "(def f Float (x : Float) ";
  for (std::size_t i = 0; i < depth; ++i) text += "(add x ";
  text += "x" + std::string(depth + 1, ')');
  const std::string printed = reprint(text);
  CHECK(printed.size() < 70 * depth);
  CHECK((reprint(printed) == printed));
}

TEST_CASE("a term can be cut short for a message") {
  Program program;
  load(program, "(def f Float (x : Float) (sin (cos (exp (log x)))))");
  CHECK(to_string(definition(program, "f").body.body(), 2) == "(sin (cos ...))");
}

}  // namespace
}  // namespace rewrite::testing
