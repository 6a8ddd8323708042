// The limits of docs/limits.md at their defaults, under a cap on memory and time.
#include <fmt/format.h>

#include "command/folder.hpp"
#include "harness/numbered.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

// The script's `rewrite` reads the program as in.ks.
Finished limited(const std::string& script, const std::string& program = "") {
  const Folder folder;
  write_text(folder.path / "in.ks", program);
  return folder("ulimit -v 3000000 -t 30; " + script);
}

void check_refused(const Finished& finished, const std::string& message) {
  CHECK(finished.status == 1);
  CHECK_THAT(finished.errors.substr(0, 4000), Contains(message));
}

std::size_t count_of(const std::string& word, const std::string& text) {
  std::size_t count = 0;
  for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) ++count;
  return count;
}

std::string nested_calls(int depth, const std::string& head, const std::string& innermost) {
  return numbered(depth, "(" + head + " ") + innermost + std::string(depth, ')');
}

// T<levels> has 2^(levels + 1) - 1 parts.
std::string doubling_aliases(int levels) {
  return "(alias T0 Float)\n" + numbered(levels, "(alias T{0} (Tuple T{1} T{1}))\n");
}

const std::string endless = "(def spin Integer (n : Integer) (loop go ((i n)) (if (lt i 0) i (go i))))\n";

TEST_CASE("a file that never ends is refused", "[capped]") {
  check_refused(limited("yes | rewrite check -"), "268435456 bytes; raise it with --max-file-size");
}

TEST_CASE("a file past 4 GB is refused before it is read", "[capped]") {
  const std::string sparse = "truncate -s 5G in.ks; rewrite check in.ks";
  check_refused(limited(sparse), "268435456 bytes; raise it with --max-file-size");
  check_refused(limited(sparse + " --max-file-size 6000000000"), "larger than 4 GB");
}

TEST_CASE("nesting is read up to its limit", "[capped]") {
  check_refused(limited("rewrite check in.ks", std::string(1'000'001, '(')),
                "in.ks:1:1000001: error: nesting is deeper than the limit of 1000000");
  const std::string deep = "(def f Float (x : Float) " + nested_calls(100'000, "sin", "x") + ")";
  CHECK(limited("rewrite check in.ks", deep).status == 0);
  check_refused(limited("rewrite check in.ks --max-nesting 1000",
                        "(def f Integer () (let (" + numbered(1001, "(x{0} 1)") + ") 1))"),
                "more than 1000 bindings; --max-nesting");
}

TEST_CASE("instances go as deep as their limit", "[capped]") {
  const auto chain = [](int depth) {
    return "(def f0 't (x : 't) x)" + numbered(depth, "(def f{0} 't (x : 't) (f{1} x))") +
           fmt::format("(def main Integer () (print (f{} 7)))", depth);
  };
  CHECK(limited("rewrite run in.ks", chain(190)).output == "7");
  check_refused(limited("rewrite run in.ks", chain(210)), "200 levels deep; --max-instantiation-depth");
  CHECK(limited("rewrite run in.ks --max-instantiation-depth 300", chain(210)).output == "7");
}

TEST_CASE("a type that doubles is refused, however it is made", "[capped]") {
  const std::string program = GENERATE(
      doubling_aliases(60) + "(def f T60 (x : T60) x)",
      "(def f Bool (x0 : Float) (let (" + numbered(60, "(x{0} (tuple x{1} x{1}))") + ") (eq x60 x60)))",
      "(def two (Tuple 't 't) (x : 't) (tuple x x)) (def f Integer () (print " +
          nested_calls(60, "two", "1") + "))");
  check_refused(limited("rewrite emit in.ks", program), "250000 parts when written out; --max-type-size");
}

TEST_CASE("a type within the limit is never written out in full", "[capped]") {
  const std::string program = doubling_aliases(16) + "(def f T16 (x : T16) x)";
  for (const std::string command : {"opt", "emit"}) {
    const Finished finished = limited("rewrite " + command + " in.ks", program);
    CHECK(finished.status == 0);
    CHECK(finished.output.size() < 20'000);
  }
  CHECK(limited("rewrite opt in.ks | rewrite check -", program).status == 0);
  const Finished mistaken = limited("rewrite check in.ks", program + "\n(def g Integer (x : T16) x)");
  check_refused(mistaken, "the result must be Integer");
  CHECK(mistaken.errors.size() < 1000);
}

TEST_CASE("rules that never stop meet their limit", "[capped]") {
  check_refused(limited("rewrite opt in.ks", R"((rule "swap" ((a : Float) (b : Float)) (add a b) (add b a))
                                                (def f Float (x : Float) (add x (sin x))))"),
                "\"swap\" still firing; --max-steps");
}

TEST_CASE("so does a rule that grows its term", "[capped]") {
  const std::string rule = GENERATE("((n : Integer) ...) (g (Vec_init n ...)) (g (Vec_init 1 n ...))",
                                    "((n : Integer) ...) (g (Vec_init n ...)) (g (Vec_init n ... n ...))",
                                    "(v : Vec Integer) (g v) (g (reverse v))");
  check_refused(limited("rewrite opt in.ks", "(edef g Integer (Vec Integer)) (rule \"longer\" " + rule +
                                                 ") (def f Integer (n : Integer) (g (Vec_init n)))"),
                "\"longer\" still firing; --max-steps");
}

TEST_CASE("$iota counts up to the limit on steps, and names it", "[capped]") {
  const auto spelt_out = [](int count) {
    return fmt::format(R"(
      (edef upto (Vec Integer) Integer :cost 1e9)
      (rule "spell" (n : Integer) (upto n) (Vec_init ($iota n) ...) :when ($const n))
      (def main Integer () (print (sum (upto {})))))",
                       count);
  };
  CHECK(limited("rewrite run in.ks", spelt_out(100'000)).output == "4999950000");
  for (const std::string command : {"opt", "saturate"})
    check_refused(limited("rewrite " + command + " in.ks", spelt_out(200'001)),
                  "more than 200000; --max-steps");
  CHECK(limited("rewrite run in.ks --max-steps 300000", spelt_out(200'001)).output == "20000100000");
}

TEST_CASE("an endless evaluation at compile time meets its limit", "[capped]") {
  check_refused(limited("rewrite opt in.ks", endless + R"(
    (edef g Integer Integer)
    (rule "now" (n : Integer) (g n) ($eval (spin n)) :when ($const n))
    (def f Integer () (g 1)))"),
                "1000000 steps; --max-eval-steps");
}

TEST_CASE("recursion goes as deep as its limit", "[capped]") {
  const std::string program = "(def down Integer (n : Integer) (if (eq n 0) 0 (neg (down (sub n 1)))))";
  // The stack gets an eighth of the cap.
  const auto run = [&](int depth) {
    const Folder folder;
    write_text(folder.path / "in.ks", program);
    return folder(
        fmt::format("ulimit -v 12000000 -t 30; rewrite run -O0 in.ks --entry down --arg {}", depth));
  };
  CHECK(run(999'000).output == "0\n");
  check_refused(run(1'001'000), "1000000 deep; --max-call-depth");
}

TEST_CASE("a degree that doubles at each step is measured and refused", "[capped]") {
  const Finished finished = limited("rewrite opt in.ks --pipeline constraints --until flatten --max-degree 9",
                                    "(def air (Vec Felt) (x0 : Felt) (let (" +
                                        numbered(100, "(x{0} (mul x{1} x{1}))") + ") (constVec 30 x100)))");
  check_refused(finished, "above the limit of 9; --max-degree");
  CHECK(count_of("error:", finished.errors) == 20);
}

TEST_CASE("constraints that double at each step are not listed", "[capped]") {
  check_refused(limited("rewrite opt in.ks -O0 --degrees",
                        "(def air " + nested_calls(40, "Vec", "Felt") + " (x0 : Felt) (let (" +
                            numbered(40, "(x{0} (Vec_init x{1} x{1}))") + ") x40))"),
                "too large to list");
}

TEST_CASE("a saturation that cannot finish ends at its limits", "[capped]") {
  const std::string growing = R"(
    (edef g Integer Integer) (edef h Integer Integer)
    (equiv "grow" (n : Integer) (g n) (g (h n)))
    (def f Integer (n : Integer) (g n)))";
  const std::string statistics = "rewrite saturate in.ks -o out --stats /dev/stdout";
  CHECK_THAT(limited(statistics, growing).output,
             Contains("\"iterations\": 30") && Contains(R"("stop": "iterations")"));
  const std::string shuffling = R"(
    (equiv "commute" ((a : Integer) (b : Integer)) (add a b) (add b a))
    (equiv "regroup" ((a : Integer) (b : Integer) (c : Integer)) (add a (add b c)) (add (add a b) c))
    (def f Integer ((x : Integer) )" +
                                numbered(30, "(x{0} : Integer)") + ")" + numbered(30, "(add x{0} ") + "x" +
                                std::string(31, ')');
  CHECK_THAT(limited(statistics + " --no-backoff", shuffling).output, Contains(R"("stop": "nodes")"));
  CHECK_THAT(limited("rewrite graph in.ks --egraph --nodes 5000", shuffling).output,
             Contains("cut short at 500 nodes"));
}

TEST_CASE("one search ends at the limit on nodes, though its matches add none", "[capped]") {
  const std::string program = R"(
    (edef tag Integer Integer) (edef seed Integer Integer) (edef six Integer (Integer Integer Integer Integer Integer Integer))
    (rule "untag" (n : Integer) (tag n) 0)
    (rule "all" ((a : Integer) (b : Integer) (c : Integer) (d : Integer) (e : Integer) (f : Integer))
      (six (tag a) (tag b) (tag c) (tag d) (tag e) (tag f)) 0)
    (def f (Vec Integer) () (Vec_init (six 0 0 0 0 0 0) )" +
                              numbered(200, "(tag (seed {0}))") + "))";
  CHECK_THAT(
      limited("rewrite saturate in.ks --nodes 5000 --no-backoff -o out --stats /dev/stdout", program).output,
      Contains(R"("stop": "nodes")"));
}

TEST_CASE("--verify runs a function for so many steps, and one without parameters for more", "[capped]") {
  const auto is_verified = [](const std::string& parameters, int turns) {
    const Finished finished = limited("rewrite opt in.ks --verify",
                                      fmt::format("(def f Integer {} (let (one (add 0 1)) (loop go ((i 0)) "
                                                  "(if (lt i {}) (go (add i one)) (print i)))))",
                                                  parameters, turns));
    CHECK(finished.status == 0);
    return count_of("could check only the types", finished.errors) == 0;
  };
  CHECK(is_verified("(n : Integer)", 1000));
  CHECK_FALSE(is_verified("(n : Integer)", 20'001));
  CHECK(is_verified("()", 250'000));
  CHECK_FALSE(is_verified("()", 5'000'001));
}

TEST_CASE("tap and --verify give up on a run that never ends", "[capped]") {
  const std::string program = endless + "(def main Integer () (print (add (mul 2 3) (spin 1))))";
  CHECK_THAT(limited("rewrite tap in.ks -o /dev/stdout", program).output, Contains("cut short"));
  CHECK(limited("rewrite opt in.ks --verify", program).status == 0);
}

TEST_CASE("a rule that the solver cannot settle is still tested", "[capped]") {
  const std::string rule = GENERATE(
      as<std::string>(), R"((rule "hard" ((a : Float) (b : Float)) (div (neg a) b) (neg (div a b))))",
      R"((typeset Scalar Integer Float Bool Felt)
         (forall ((Scalar 'a) (Scalar 'b) (Scalar 'c) (Scalar 'd))
           (rule "hard" ((a : 'a) (b : 'b) (c : 'c) (d : 'd)) (get$1$4 (tuple a b c d)) a)))");
  const Finished finished = limited("rewrite test in.ks", rule);
  CHECK(finished.status == 0);
  CHECK_THAT(finished.output, Contains("\"hard\": tested on 400 inputs"));
}

TEST_CASE("a proof covers a formula of only so many terms", "[capped]") {
  const auto verdict = [](int depth) {
    const std::string term = nested_calls(depth, "add y", "x");
    return limited("rewrite test in.ks --inputs 6",
                   fmt::format("(rule \"wide\" ((x : Integer) (y : Integer)) (sub {0} 0) {0})", term))
        .output;
  };
  CHECK_THAT(verdict(100), Contains("\"wide\": proved"));
  CHECK_THAT(verdict(7000), Contains("not proved: it is too large"));
}

TEST_CASE("a tensor has a highest rank, and must fit in memory", "[capped]") {
  CHECK(limited("rewrite emit in.ks", "(def f (Index 32) (t : Tensor 32 Float) (size t))").status == 0);
  check_refused(limited("rewrite check in.ks", "(def f Integer (t : Tensor 33 Float) 1)"), "from 0 to 32");
  const Finished huge =
      limited("rewrite run -O0 in.ks", "(def main Integer () (print (constVec 100000000000 1)))");
  CHECK(huge.status == 1);
  CHECK_THAT(huge.errors, Contains("in.ks:1:29: error: out of memory"));
}

TEST_CASE("any number of threads may be asked for", "[capped]") {
  const std::string program = numbered(200, "(def f{0} Integer (n : Integer) (add n (add {0} 1)))");
  const Finished finished = limited("rewrite opt in.ks -j 100000", program);
  CHECK(finished.status == 0);
  CHECK(finished.output == limited("rewrite opt in.ks", program).output);
}

TEST_CASE("a cycle of symbolic links is no output", "[capped]") {
  check_refused(limited("ln -s a b; ln -s b a; rewrite opt good.ks -o a"), "symbolic links");
}

TEST_CASE("only so many errors are shown", "[capped]") {
  const auto errors = [](const std::string& program, const std::string& options = "") {
    const Finished finished = limited("rewrite opt in.ks " + options, program);
    CHECK(finished.status == 1);
    CHECK(finished.errors.size() < 100'000);
    return count_of(": error:", finished.errors);
  };
  CHECK(errors(numbered(20'000, "(def f{0} Integer () 1.0)")) == 100);
  CHECK(errors("(def f Integer () (print " + numbered(20'000, "x{0} ") + "))") == 50);
  CHECK(errors(numbered(20'000, "(def f{0} Float () 1.2.3)\n")) == 20);
  CHECK(errors(numbered(100, "(def f{0} (Vec Felt) (n : Integer) (build n felt))"),
               "--pipeline constraints") == 20);
}

TEST_CASE("only so much source is shown under an error", "[capped]") {
  const auto errors = [](const std::string& element) {
    return limited("rewrite check in.ks", "(def f Integer () (Vec_init " + numbered(100'000, element) + "))")
        .errors;
  };
  const std::string tall = errors("{0}\n");
  CHECK_THAT(tall, Contains("(Vec_init 1\n") && !Contains("50000"));
  CHECK(tall.size() < 500);
  const std::string wide = errors("{0} ");
  CHECK_THAT(wide, Contains("(Vec_init 1 2 3") && !Contains("50000"));
  CHECK(wide.size() < 500);
}

TEST_CASE("only so many overloads and calls are shown", "[capped]") {
  const std::string overloads = numbered(1000, "(type T{0}) (edef f Integer T{0})\n");
  CHECK(count_of("note:", limited("rewrite check in.ks", overloads + "(def g Integer () (f 1))").errors) ==
        8);
  const std::string calls =
      "(def f0 Integer () (assert false 1))\n" + numbered(1000, "(def f{0} Integer () (neg (f{1})))\n");
  CHECK(count_of("called here", limited("rewrite run -O0 in.ks --entry f1000", calls).errors) == 11);
}

TEST_CASE("a page of tap stays small", "[capped]") {
  const std::string program = "(def main Integer () (print (range 100000)\n" +
                              numbered(6000, "(size (reverse (Vec_init {0})))\n") + "))";
  const Finished finished = limited("rewrite tap in.ks -o /dev/stdout", program);
  CHECK(finished.status == 0);
  CHECK(count_of("more lines", finished.output) > 0);
  CHECK(count_of("more flows are not shown", finished.output) > 0);
  CHECK(finished.output.size() < 4'000'000);
}

TEST_CASE("tap cuts a long line short", "[capped]") {
  const std::string program =
      "(def main Integer () (print (eq \"" + std::string(1'000'000, 'z') + "\" \"\")))";
  const std::string page = limited("rewrite tap in.ks -o /dev/stdout", program).output;
  CHECK(count_of(std::string(1900, 'z'), page) > 0);
  CHECK(count_of(std::string(2001, 'z'), page) == 0);
}

}  // namespace
}  // namespace rewrite::testing
