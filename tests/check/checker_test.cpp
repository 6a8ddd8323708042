#include "check/solver.hpp"
#include "harness/catch.hpp"
#include "harness/process.hpp"
#include "harness/program.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;
using Catch::EndsWith;

std::string report_on(const std::string& text, const TestOptions& options = {.solver_effort = 0}) {
  const Result result = test(job_for(text), options);
  return result.text + errors_of(result);
}

TEST_CASE("a test passes or fails as its terms say") {
  const std::string rules = R"(
    (rule "thrice" (x : Integer) (mul 3 x) (add x (add x x)))
    (equiv "swap" ((a : Bool) (b : Bool)) (or a b) (or b a)))";
  const auto [rest, verdict] = GENERATE(table<std::string, std::string>({
      {"(mul 3 (neg n)) (add (neg n) (add (neg n) (neg n)))", ""},
      {"(mul 3 (neg n)) (let (m (neg n)) (add m (add m m))) :exact", ""},
      {"(mul 3 (neg n)) (add (neg n) (add (neg n) (neg n))) :exact", "not the expected term"},
      {"(mul 3 n) (mul 3 n)", "- (mul 3 n)\n  + (add n (add n n))"},
      {"(mul 4 n) (mul 4 n)", "no rule fired"},
      {"(mul 4 n) unchanged", ""},
      {"(mul 3 n) unchanged", "a rule fired"},
      {"(mul 3 n) unchanged :rules (\"swap\")", ""},
      {"(mul 3 n) n :rules (\"trice\")", "did you mean `thrice`"},
      {"(mul 3 m) n", "unknown variable `m`"},
      {"(or c (lt n 0)) (or (lt n 0) c)", ""},
      {"(or c (lt n 0)) (or (lt n 1) c)", "not the expected term"},
      {"(let (v n) v) n :exact :rules (\"let.rules\")", ""},
  }));
  const std::string report = report_on(rules + "(test \"it\" ((n : Integer) (c : Bool)) " + rest + ")");
  CHECK_THAT(report, Contains(verdict) &&
                         EndsWith(verdict.empty() ? "3 passed, 0 failed\n" : "2 passed, 1 failed\n"));
}

TEST_CASE("a wrong rule gets a small counterexample") {
  const auto [rule, evidence] = GENERATE(table<std::string, std::string>({
      {"(x : Float) (sub 0.0 x) (neg x)", "x = 0.0\n"},
      {"(x : Integer) (lt x (add x 1)) true", "x = 9223372036854775807\n"},
      {"((x : Integer) (k : Integer)) (mod (mul x k) k) 0 :when (gt k 0)", "changes the result"},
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
      {"(x : Integer) (print x) 0 :effects", "changes what is printed"},
      {"((x : Float) (y : Float)) (exp (add x y)) (add (exp x) (exp y)) :fast-math", "changes the result"},
  }));
  CHECK_THAT(report_on("(rule \"r\" " + rule + ")"), Contains(evidence) && EndsWith("0 passed, 1 failed\n"));
}

TEST_CASE("a right rule is tested") {
  const std::string rule =
      GENERATE("((i : Integer) (v : Vec Integer)) (mul 0 (index i v)) 0",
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

TEST_CASE("the solver proves and refutes") {
  if (Solver::open() == nullptr) {
    CHECK_THAT(report_on("(rule \"r\" (x : Integer) (neg (neg x)) x)", {}), Contains("is not installed"));
    return;
  }
  CHECK_THAT(report_on("(rule \"r\" (x : Integer) (mod x 8) (bit_and x 7) :when (gte x 0))", {}),
             Contains("\"r\": proved"));
  CHECK_THAT(
      report_on("(rule \"r\" ((x : Felt) (y : Felt)) (mul (add x y) x) (add (mul x x) (mul y x)))", {}),
      Contains("\"r\": proved"));
  CHECK_THAT(report_on("(rule \"r\" (x : Integer) (ne (mul x 7) 864197523) true)", {}),
             Contains("x = 123456789\n"));
  // The solver knows nothing of `cos`, so its model is no counterexample.
  CHECK_THAT(report_on("(rule \"r\" (x : Float) (cos (neg x)) (cos x))", {}),
             Contains("not proved") && EndsWith(" 0 failed\n"));
}

TEST_CASE("the same seed gives the same report") {
  const std::string rule = "(rule \"r\" ((p : Lam 't Bool) (v : Vec 't)) (take_while p v) (filter p v))";
  CHECK(report_on(rule) == report_on(rule));
}

TEST_CASE("check warns of shadowed rules and unused variables") {
  const auto warnings = [](const std::string& text) { return errors_of(check(job_for(text))); };
  const std::string general = "(rule \"general\" ((x : Integer) (y : Integer)) (sub x y) (add x (neg y)))";
  const std::string special = "(rule \"special\" (x : Integer) (sub x x) 0)";
  CHECK_THAT(warnings(general + special),
             Contains("warning: the rule \"special\" is always shadowed by \"general\""));
  CHECK(warnings(special + general).empty());
  CHECK(warnings(general + "(rule \"real\" (x : Float) (sub x 0.0) x)").empty());
  CHECK_THAT(warnings("(rule \"r\" ((x : Integer) (y : Integer)) (mul x 0) 0)"),
             Contains("`y` is never used"));
}

TEST_CASE("why gives the cause of each near miss") {
  const std::string rules = R"(
    (rule "ahead" () (div 8 2) 4)
    (rule "half" (x : Integer) (div x 2) (shr x 1) :when (gte x 0)))";
  const auto [body, cause] = GENERATE(table<std::string, std::string>({
      {"(div (size v) 2)", "fired in phase own-rules"},
      {"(div n 3)", "the rule wants 2, and found 3"},
      {"(div n 2)", "the guard (gte x 0)"},
      {"(to_integer (div (index 0 v) 2.0))", "(Tuple Float Float) is not (Tuple Integer Integer)"},
      {"(div 8 2)", "\"ahead\" got there first"},
      {"n", "no term has the head"},
  }));
  CHECK_THAT(
      text_of(why(job_for(rules + "(def f Integer ((n : Integer) (v : Vec Float)) " + body + ")"), "half")),
      Contains(cause));
}

TEST_CASE("why follows the phases that run only for C++, and names the option that a rule awaits") {
  const Job job = job_for(R"((def steps (Vec Float) (v : Vec Float)
    (build (size v) (lam (i : Integer) (if (eq i 0) 0.0 (sub (index i v) (index (sub i 1) v)))))))");
  CHECK_THAT(text_of(why(job, "peel.build")), Contains("fired in phase split"));
  CHECK_THAT(text_of(why(job, "parallel.build")), Contains("it needs --parallel"));
}

TEST_CASE("--verify names the rule that broke a function") {
  const std::string kind = GENERATE("rule", "equiv");
  Job job = job_for("(rule \"right\" (x : Integer) (mul x 1) x) (" + kind +
                    " \"wrong\" (x : Integer) (bit_and (neg x) 6) (neg x))" +
                    "(def f Integer (n : Integer) (mul (bit_and (neg (mul n 1)) 6) 1))");
  job.verify = true;
  CHECK_THAT(errors_of(optimise(job)), Contains("the rule \"wrong\" breaks `f`") && Contains("n = 1\n"));
  job.disabled_rules = {"wrong"};
  CHECK(optimise(job).status == Status::Success);
}

TEST_CASE("the command filters, writes JUnit and watches") {
  const Scratch scratch;
  write_text(
      scratch.path / "a.rules",
      "(rule \"a<b\" (v : Vec 't) (reverse v) v) (rule \"fine\" (v : Vec 't) (reverse (reverse v)) v)");
  CHECK_THAT(shell("rewrite test . --filter fine", scratch.path).output, EndsWith("1 passed, 0 failed\n"));
  CHECK(shell("rewrite test a.rules --junit out.xml", scratch.path).status == 1);
  CHECK_THAT(read_text(scratch.path / "out.xml"),
             Contains("a&#60;b") && Contains("tests=\"2\" failures=\"1\""));
  CHECK_THAT(shell("rewrite test a.rules --junit a.rules", scratch.path).errors, Contains("is an input"));
  CHECK_THAT(shell("mkdir empty && rewrite test empty", scratch.path).errors,
             Contains("there is no .rules or .ks file in empty"));
  const std::string watch = R"(
    coproc { exec timeout 120 rewrite test a.rules --watch 2>&1; }
    await() { while read -r line <&"${COPROC[0]}"; do [[ $line == "$1"* ]] && return; done; false; }
    await Waiting && : > a.rules && await '0 passed, 0 failed' && echo again
    kill "$COPROC_PID")";
  CHECK(shell(watch, scratch.path).output == "again\n");
}

}  // namespace
}  // namespace rewrite::testing
