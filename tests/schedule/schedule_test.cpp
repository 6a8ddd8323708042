#include "schedule/schedule.hpp"

#include <fmt/format.h>

#include "harness/catch.hpp"
#include "harness/program.hpp"
#include "print/printer.hpp"

namespace rewrite::testing {
namespace {

void check_schedule(std::string_view input, std::string_view expected) {
  constexpr std::string_view head = "Integer ((v : Vec Integer) (n : Integer) (k : Integer))";
  Program program;
  load(program, fmt::format("(def input {0} {1}) (def expected {0} {2})", head, input, expected));
  const Term scheduled = schedule(program, definition(program, "input").body);
  INFO(input << "\nbecame " << to_string(scheduled.body()));
  CHECK(equal(scheduled, definition(program, "expected").body));
}

void check_unchanged(std::string_view input) { check_schedule(input, input); }

TEST_CASE("equal work is done once") {
  check_schedule("(mul (index k v) (index k v))", "(let (e (index k v)) (mul e e))");
  check_schedule("(if (gt (div n k) 0) (div n k) 0)", "(let (t (div n k)) (if (gt t 0) t 0))");
  check_schedule("(let ((a (div n k)) (b (div n k))) (add (mod a 3) (mod b 3)))",
                 "(let ((a (div n k)) (t (mod a 3))) (add t t))");
  check_schedule("(add (sumbuild n (lam (i : Integer) i)) (sumbuild n (lam (j : Integer) j)))",
                 "(let (t (sumbuild n (lam (i : Integer) i))) (add t t))");
  check_schedule("(add (mul (div n k) 2) (add (mul (div n k) 2) (div n k)))",
                 "(let ((q (div n k)) (t (mul q 2))) (add t (add t q)))");
}

TEST_CASE("work is not shared with a place that may not run, nor when it is slight or an effect") {
  check_unchanged("(add (if (gt k 0) (div n k) 0) (if (gt k 1) (div n k) 1))");
  check_unchanged("(add (assert (gt k 0) (div n k)) (if (gt k 1) (div n k) 1))");
  check_unchanged("(mul (add n 1) (add n 1))");
  check_unchanged("(add (print n) (print n))");
}

TEST_CASE("a vector of one value is made again for each update, and not copied") {
  check_unchanged("(sumbuild 5 (lam (i : Integer) (sum (set i k (constVec 9 0)))))");
  check_unchanged("(add (sum (set n k (constVec 9 0))) (sum (set k n (constVec 9 0))))");
}

TEST_CASE("cheap total work leaves any loop or lambda") {
  check_schedule("(sum (map (lam (x : Integer) (if (gt x 0) (div n 7) x)) v))",
                 "(sum (let (t (div n 7)) (map (lam (x : Integer) (if (gt x 0) t x)) v)))");
}

TEST_CASE("other work leaves only under the test that it would have run") {
  check_schedule(
      "(sumbuild n (lam (i : Integer) (mul i (sum v))))",
      "(let (t (if (gt n 0) (sum v) ($dummy Integer))) (sumbuild n (lam (i : Integer) (mul i t))))");
  check_schedule("(sumbuild 5 (lam (i : Integer) (let (q (div n k)) (mul i q))))",
                 "(let (q (div n k)) (sumbuild 5 (lam (i : Integer) (mul i q))))");
  check_schedule("(loop go ((i k)) (if (gte i n) i (go (add i (index 0 v)))))",
                 "(let (t (if (gte k n) ($dummy Integer) (index 0 v))) (loop go ((i k)) (if (gte i n) i (go "
                 "(add i t)))))");
  check_schedule("(loop go ((i k)) (if (lt i (sum v)) (go (add i 1)) i))",
                 "(let (t (sum v)) (loop go ((i k)) (if (lt i t) (go (add i 1)) i)))");
}

TEST_CASE("work leaves as many loops as it can") {
  check_schedule("(sumbuild n (lam (i : Integer) (sumbuild k (lam (j : Integer) (add (add i j) (sum v))))))",
                 "(let (t (if (gt n 0) (if (gt k 0) (sum v) ($dummy Integer)) ($dummy Integer)))"
                 "  (sumbuild n (lam (i : Integer) (sumbuild k (lam (j : Integer) (add (add i j) t))))))");
  check_schedule(
      "(sumbuild n (lam (i : Integer) (sumbuild i (lam (j : Integer) (add j (sum v))))))",
      "(sumbuild n (lam (i : Integer)"
      "  (let (t (if (gt i 0) (sum v) ($dummy Integer))) (sumbuild i (lam (j : Integer) (add j t))))))");
}

TEST_CASE("work that may trap stays under a condition, an assertion or an effect") {
  check_unchanged("(sumbuild n (lam (i : Integer) (if (lt i k) (div n k) 0)))");
  check_unchanged("(sumbuild n (lam (i : Integer) (assert (lt i k) (div n k))))");
  check_unchanged("(sumbuild n (lam (i : Integer) (let (p (print i)) (add p (div n k)))))");
  check_unchanged("(sum (map (lam (x : Integer) (add x (div n k))) v))");
  check_unchanged("(sumbuild 0 (lam (i : Integer) (add i (div n k))))");
  check_unchanged("(loop go ((i 0)) (if (lt i n) (go (add i 1)) (div n k)))");
}

}  // namespace
}  // namespace rewrite::testing
