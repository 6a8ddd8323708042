#include "harness/catch.hpp"
#include "harness/report.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;
using Catch::EndsWith;

TEST_CASE("a wrong rule gets a small counterexample") {
  const auto [rule, evidence] = GENERATE(table<std::string, std::string>({
      {"(x : Float) (sub 0.0 x) (neg x)", "x = 0.0\n"},
      {"(x : Integer) (lt x (add x 1)) true", "x = 9223372036854775807\n"},
      {"((x : Integer) (k : Integer)) (mod (mul x k) k) 0 :when (gt k 0)", "changes the result"},
      {"(x : Integer) (mul x _) x", "changes the result"},
      {"(x : Float) (add x _) (add x 1.0)", "changes the result"},
      {"(v : Vec 't) (reverse v) v", "changes the result"},
      {"((x : 't) (rest : 't) ...) (first (reverse (Vec_init x rest ...))) x", "changes the result"},
      {"((n : Integer) (e : Lam Integer Integer)) (sumbuild n (lam (i : Integer) (abs (e i))))"
       "(abs (sumbuild n (lam (i : Integer) (e i))))",
       "changes the result"},
      {"((f : Lam Integer Integer) (x : Integer)) (f (neg x)) (neg (f x))", "f = "},
      {"((c : Bool) (d : Bool)) (if c d false) (and c d)", "adds a trap"},
      {"((c : Bool) (x : 't)) (assert c x) x", "loses a trap"},
      {"((i : Integer) (n : Integer) (x : 't)) (index i (constVec n x)) x", "loses a trap"},
      {"((i : Integer) (n : Integer)) (stream (range n) ($element i)) i", "loses a trap"},
      {"(x : Integer) (abs x) (loop go ((y x)) (if (lt y 0) (go y) y))", "it never ends"},
      {"(x : Integer) (print x) 0 :effects", "changes the effects"},
      {"((x : Float) (y : Float)) (exp (add x y)) (add (exp x) (exp y)) :fast-math", "changes the result"},
  }));
  CHECK_THAT(report_on("(rule \"r\" " + rule + ")"), Contains(evidence) && EndsWith("0 passed, 1 failed\n"));
}

TEST_CASE("a right rule is tested") {
  const std::string rule =
      GENERATE("(x : Integer) (mul 0 x) 0",
               "((i : Integer) (x : 't) (y : 't) (v : Vec 't)) (set i x (set i y v)) (set i x v)",
               "((n : Integer) (v : Vec 't)) (size (build n (lam (i : Integer) (index i v)))) ($extent n)",
               "(v : Vec Integer) (take 64 v) v :when (lte (size v) 64)",
               "((f : Lam 'a 'b) (t : Tensor 'n 'a)) (size (map f t)) (size t)",
               "((n : Integer) (v : Vec 't)) (take n v) v :when (gte n (size v))",
               "((x : Float) (y : Float)) (exp (add x y)) (mul (exp x) (exp y)) :fast-math");
  CHECK_THAT(report_on("(rule \"r\" " + rule + ")"),
             Contains("\"r\": tested on") && EndsWith("1 passed, 0 failed\n"));
}

TEST_CASE("a rule that was never exercised is not called tested") {
  CHECK_THAT(report_on("(edef kernel Float Float) (rule \"r\" (x : Float) (kernel (kernel x)) x)"),
             Contains("not checked") && Contains("kernel") && Contains("no test fires \"r\""));
  CHECK_THAT(report_on("(rule \"r\" (x : Integer) (neg x) x :when (lt x x))"), Contains("not checked"));
  CHECK_THAT(report_on("(rule \"r\" ((n : Index 'n) (x : 't)) (constVec n x) (build x n))"),
             Contains("not checked") && Contains("the right side cannot be built: no `build` takes"));
}

TEST_CASE("a trap inside a function that the left side calls must survive") {
  CHECK_THAT(report_on("(def root Float (x : Float) (assert (gte x 0.0) (sqrt x)))"
                       "(rule \"r\" (x : Float) (root x) (sqrt x))"),
             Contains("loses a trap"));
}

TEST_CASE("a failed check of the left side must survive, even if nothing uses its value") {
  const auto [rule, evidence] = GENERATE(table<std::string, std::string>({
      {"((i : Integer) (x : 't) (v : Vec 't)) (size (set i x v)) (size v)", "loses a trap"},
      {"((i : Integer) (x : 't) (v : Vec 't)) (let (w (set i x v)) v) v", "loses a trap of its left side"},
      {"((i : Integer) (v : Vec Integer)) (mul 0 (index i v)) 0", "loses a trap of its left side"},
      {"((c : Bool) (x : 't)) (let (unused (assert c 0)) x) x", "loses a trap of an assert"},
      {"(x : Integer) (mul 0 (positive x)) 0", "loses a trap of an assert"},
      {"(n : Integer) (build n (lam (i : Integer) (let (unused (assert (lt i 2) 0)) i)))"
       "(build n (lam (i : Integer) i))",
       "loses a trap"},
      {"(c : Bool) (assert c (print 1)) (let (done (print 1)) (assert c done)) :effects",
       "after a failed assert"},
  }));
  CHECK_THAT(report_on("(def positive Integer (x : Integer) (assert (gt x 0) x)) (rule \"r\" " + rule + ")"),
             Contains(evidence) && EndsWith("0 passed, 1 failed\n"));
}

TEST_CASE("so must an assert many calls down") {
  std::string text = "(def f0 Integer (x : Integer) (assert (gt x 0) x))";
  for (int i = 1; i <= 9; ++i)
    text += "(def f" + std::to_string(i) + " Integer (x : Integer) (f" + std::to_string(i - 1) + " x))";
  CHECK_THAT(report_on(text + "(rule \"r\" (x : Integer) (mul 0 (f9 x)) 0)"),
             Contains("loses a trap of an assert"));
}

TEST_CASE("each call of an edef marked :effect counts, with or without a meaning") {
  const std::string meaning = GENERATE(":means (lam (x : Integer) x)", "");
  const auto verdict = [&](const std::string& sides) {
    return report_on("(edef send Integer Integer :effect " + meaning + ") (rule \"r\" (x : Integer) " +
                     sides + " :effects)");
  };
  CHECK_THAT(verdict("(send x) x"), Contains("changes the effects") && Contains("calls send(0)"));
  CHECK_THAT(verdict("(send (abs x)) (send (send (max x (neg x))))"), Contains("changes the effects"));
  CHECK_THAT(verdict("(neg (neg x)) (send x)"), Contains("changes the effects"));
  CHECK_THAT(verdict("(send (neg (neg x))) (send x)"), EndsWith("1 passed, 0 failed\n"));
}

TEST_CASE("every seed reaches the lengths and sizes that a rule names") {
  const std::string rule =
      GENERATE("(v : Vec 't) (take 300 v) v", "(v : Vec 't) (take (shl 1 (mul 3 3)) v) v",
               "(v : Vec Integer) (sum v) (sum_of_block v)",
               "(v : Vec Integer) (reverse v) v :when (and (gt (size v) 100) (eq (mod (size v) 8) 0))",
               "((a : Vec Integer) (b : Vec Integer) (n : Integer)) (take n (append a b)) b"
               " :when (and (eq n (size a)) (eq (size a) (size b)) (gt n 6))",
               "((m : Tensor 2 Integer) (rows : Integer) (columns : Integer)) (tuple m rows columns) (tuple "
               "m columns rows)"
               " :when (and (eq rows (get$1$2 (size m))) (eq columns (get$2$2 (size m))))");
  const std::string text =
      "(def sum_of_block Integer (v : Vec Integer) (sum (take 48 v))) (rule \"r\" " + rule + ")";
  for (std::int64_t seed = 1; seed <= 8; ++seed)
    CHECK_THAT(report_on(text, {.seed = seed, .solver_effort = 0}), Contains("it changes the result"));
}

TEST_CASE("the search reaches long sequences, and tensors of rank 0") {
  const std::string rule =
      GENERATE("((x : Integer) ...) (size (Vec_init x ...)) 4 :when (gt ($count x ...) 3)",
               "((x : Integer) ...) (size (Vec_init x ...)) 0 :when (gt ($count x ...) 40)",
               "(x : Tensor 'n Integer) (eq (size x) ($dummy (Index 'n))) false :when ($eval ($within "
               "($dummy (Index 'n)) ($dummy (Index 'n))))");
  CHECK_THAT(report_on("(rule \"r\" " + rule + ")"), Contains("it changes the result"));
}

TEST_CASE("fast math may round, but not turn a number into NaN") {
  const std::string rule =
      GENERATE("(x : Float) (abs x) (mul (sqrt x) (sqrt x))", "(x : Float) (mul x 1.0) (div (mul x x) x)",
               "(v : Vec Float) (map abs v) (map (lam (x : Float) (exp (log x))) v)");
  CHECK_THAT(report_on("(rule \"r\" " + rule + " :fast-math)"), Contains("turns a number into NaN"));
}

TEST_CASE("a rule about any loop's body gets made-up bodies") {
  const auto verdict = [](const std::string& sides) {
    return report_on("(forall (Any 'h) (rule \"r\" ((n : Integer) (body : Lam 'h 'r)) " + sides +
                     " :effects))");
  };
  CHECK_THAT(verdict("(loop go ((i n)) (body go i)) (loop go ((i (add n 1))) (body go i))"),
             Contains("changes the result"));
  CHECK_THAT(verdict("(loop go ((i (neg (neg n)))) (body go i)) (loop go ((i n)) (body go i))"),
             Contains("tested on"));
  CHECK_THAT(verdict("(loop go () (body go n)) (loop go () (body go n))"), EndsWith("1 passed, 0 failed\n"));
}

TEST_CASE("the same seed gives the same report") {
  const std::string rule = "(rule \"r\" ((p : Lam 't Bool) (v : Vec 't)) (take_while p v) (filter p v))";
  CHECK(report_on(rule) == report_on(rule));
}

}  // namespace
}  // namespace rewrite::testing
