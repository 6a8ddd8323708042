// Which bounds checks the emitted code keeps.
#include <fmt/format.h>

#include "emit/compile.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

Job function_of(const std::string& body) {
  return job_for(fmt::format("(def f Integer ((v : Vec Integer) (n : Integer) (k : Integer)) {})", body));
}

TEST_CASE("an index that is known to be in range is not checked") {
  const std::string body = GENERATE(
      "(sum v)", "(if (and (gte k 0) (lt k (size v))) (index k v) 0)",
      "(sumbuild (size v) (lam (i : Integer) (index (mod (add i 1) (size v)) v)))",
      "(sumbuild (min n (size v)) (lam (i : Integer) (index i v)))",
      "(sumbuild (size v) (lam (i : Integer) (if (gt i 0) (sub (index i v) (index (sub i 1) v)) 0)))",
      "(sumbuild (div (size v) 2) (lam (i : Integer) (index (add (mul 2 i) 1) v)))",
      "(sumbuild (size v) (lam (i : Integer) (sumbuild i (lam (j : Integer) (index (sub i j) v)))))",
      "(while ((i (sub (size v) 1) (sub i 1)) (s 0 (add s (index i v)))) (gte i 0) s)",
      "(loop go ((i 0)) (if (eq i (size v)) -1 (if (eq (index i v) k) i (go (add i 1)))))",
      "(while ((i 0 (add i 1)) (s 0 (add s (index (add i 1) v)))) (lt (add i 1) (size v)) s)",
      "(while ((i 0 (add i 1)) (j 0 (if (and (lt j (size v)) (lt i k)) (add j 1) j))) (lt i n)"
      "  (if (lt j (size v)) (index j v) 0))",
      "(while ((i 0 (add i 1)) (w v (set i k w))) (lt i (size v)) (sum w))");
  CAPTURE(body);
  CHECK_THAT(code_of(function_of(body)), !Contains(".at(") && !Contains("check_ind") && !Contains(", k, \""));
}

TEST_CASE("an index that may be out of range is checked") {
  const std::string body =
      GENERATE("(if (lt k (size v)) (index k v) 0)", "(if (gte k 0) (if (lte k (size v)) (index k v) 0) 0)",
               "(if (gte k 0) (if (lt (add k 1) (size v)) (index k v) 0) 0)",  // k + 1 may wrap
               "(if (gt (size v) 0) (index (mod k (size v)) v) 0)",
               "(loop go ((i 0) (s 0)) (if (lt i (size v)) (go (add i k) (add s (index i v))) s))",
               "(loop go ((i 0) (s 0)) (if (eq i (size v)) s (go (add i 2) (add s (index i v)))))",
               "(sumbuild n (lam (i : Integer) (if (gt i k) (index i v) 0)))",
               "(loop go ((i 0)) (if (lt i n) (if (eq (index i v) k) i (go (add i 1))) -1))");
  CAPTURE(body);
  CHECK_THAT(code_of(function_of(body)), Contains(".at("));
}

TEST_CASE("a counter may get to the end of Integer, and past it") {
  // A compiler works these loops out without running them.
  const auto [body, wanted] = GENERATE(table<std::string, std::string>({
      {"(while ((i 0 (add i 1))) (lt i n) (if (gt i 4000000000000000000) 1 0))", "1"},
      {"(while ((i 0 (add i 1)) (j 0 (add j 2))) (lt i n) (if (lt j 0) 1 0))", "1"},
      {"(while ((i 0 (add i 1)) (j 0 (sub j 1))) (lt i n) (div (mul j 4) 4))", "223372036854775808"},
      {"(while ((i 0 (add i 1))) (ne i (neg n)) (if (lt i 0) 1 0))", "1"},
  }));
  CAPTURE(body);
  const std::string driver =
      "int main(int count, char**) { std::printf(\"%ld\", ks::f({}, 9000000000000000000 * count, 0)); }";
  CHECK(compile_and_run(emitted(function_of(body)) + driver, "-O2").output == wanted);
}

TEST_CASE("a check made before a loop traps exactly as the loop would") {
  const auto [body, is_hoisted] = GENERATE(table<std::string, bool>({
      {"(sumbuild n (lam (i : Integer) (add (index (add (mul i k) 2) v) (index (sub 2 i) v))))", true},
      {"(sum (while ((i 0 (add i 1)) (w v (set (add i k) (index (mul i 2) v) w))) (lt i n) w))", true},
      {"(sumbuild n (lam (i : Integer) (let (x (index i v)) (assert (gt x k) (div 6 (sub x 2))))))", false},
  }));
  CAPTURE(body);
  Job job = function_of(body);
  if (is_hoisted)
    CHECK_THAT(code_of(job), Contains("check_indices") && !Contains(".at(") && !Contains(".set("));
  const std::string driver = R"(
    int main() {
      for (const ks::Int k : {INT64_MIN, ks::Int{-3}, ks::Int{-1}, ks::Int{0}, ks::Int{1}, ks::Int{2}, INT64_MAX}) {
        for (ks::Int n = 0; n < 6; ++n) {
          for (const ks::Vec<ks::Int>& v : {ks::Vec<ks::Int>{}, {1, 2, 3}, {1, 2, 3, 4, 5, 6, 7}}) {
            try { std::printf("%d\n", int(ks::f(v, n, k))); } catch (const ks::Trap& trap) { std::puts(trap.what()); }
          }
        }
      }
    })";
  const std::string hoisted = compile_and_run(emitted(job) + driver, "-fsanitize=address,undefined").output;
  job.optimise = false;
  CHECK(hoisted == compile_and_run(emitted(job) + driver).output);
}

}  // namespace
}  // namespace rewrite::testing
