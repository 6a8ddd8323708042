#include <thread>

#include "harness/catch.hpp"
#include "harness/program.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

TEST_CASE("errors come back as values") {
  const Result result = check(job_for("(def f Float (x : Float)\n  (sinn x))\n(def g Integer () 1.0)"));
  CHECK(result.status == Status::Failure);
  REQUIRE(result.diagnostics.size() == 2);
  const Diagnostic& first = result.diagnostics[0];
  CHECK(first.file == "test.ks");
  CHECK(first.line == 2);
  CHECK_THAT(first.message, Contains("did you mean `sin`?"));
  CHECK_THAT(first.rendered, Contains("(sinn x))\n"));
}

TEST_CASE("a trap keeps what was printed before it") {
  const Result result =
      run(job_for("(def main Integer () (let (_ (print \"so far\")) (print (assert false 1))))"));
  CHECK(result.status == Status::Trapped);
  CHECK(result.text == "so far");
  CHECK_THAT(errors_of(result), Contains("test.ks:1:55:"));
}

TEST_CASE("an entry's result is printed as an expression") {
  const Job job = job_for("(def f (Tuple Integer Float) ((n : Integer) (v : Vec Float)) (tuple n (sum v)))");
  CHECK(text_of(run(job, {.entry = {"f", {{"n", "-3"}, {"v", "(constVec 2 0.25)"}}}})) == "(tuple -3 0.5)\n");
  CHECK_THAT(errors_of(run(job)), Contains("no `main`"));
}

TEST_CASE("an entry may have a structured name") {
  const Job job = job_for("(def [rev [f Float]] Float ((x : Float) (d : Float)) (mul x d))");
  const std::string name = GENERATE("[rev f]", "[rev [f Float]]");
  CHECK(text_of(run(job, {.entry = {name, {{"x", "2.0"}, {"d", "3.0"}}}})) == "6.0\n");
}

TEST_CASE("exports choose what is kept") {
  Job job = job_for("(def first_one Integer () 1) (def second_one Integer () 2) (def id 't (x : 't) x)");
  job.exports = {"second_one"};
  CHECK_THAT(text_of(optimise(job)), Contains("second_one") && !Contains("first_one"));
  job.exports = {"secnd_one"};
  CHECK_THAT(errors_of(optimise(job)), Contains("did you mean `second_one`?"));
  job.exports = {"id"};
  CHECK_THAT(errors_of(optimise(job)), Contains("polymorphic"));
}

TEST_CASE("statistics and the trace name the rules that fired") {
  Job job = job_for(
      R"((edef g Float Float) (rule "g.\"id\"" (x : Float) (g x) x) (def f Float (y : Float) (g (g y))))");
  std::string trace;
  job.statistics = true;
  job.trace = [&](std::string_view text) { trace += text; };
  CHECK_THAT(optimise(job).statistics, Contains(R"("g.\"id\"": 2)") && Contains(R"("name": "own-rules")"));
  CHECK_THAT(trace, Contains("phase own-rules, in f\n") && Contains("  - (g y)\n  + y\n"));
}

TEST_CASE("rules are listed with their line and phases") {
  CHECK_THAT(text_of(list_rules(job_for("\n(equiv \"mine\" (x : Float) (neg (neg x)) x)"))),
             Catch::Matches(R"([\s\S]*\nmine +equiv +test\.ks:2 +algebra[\s\S]*)") &&
                 Catch::Matches(R"([\s\S]*\npeel\.build .* split\n[\s\S]*)") &&
                 Contains("(needs --parallel)"));
}

TEST_CASE("the output does not depend on the number of threads") {
  std::string text = R"((edef noisy Integer Integer :effect :means (lam (x : Integer) (sum (range x))))
      (def twice 't ((f : Lam 't 't) (x : 't)) (f (f x)))
      (def even Bool (n : Integer) (if (eq n 0) true (odd (sub n 1))))
      (def odd Bool (n : Integer) (if (eq n 0) false (even (sub n 1)))))";
  for (int i = 0; i < 12; ++i) {
    text += fmt::format(R"((def f{0} (Vec Integer) (n : Integer)
        (sort_by lt (~> (range (noisy n)) (filter odd) (map (lam (x : Integer) (twice neg (mul x {0}))))))))",
                        i);
  }
  const Job serial = job_for(text);
  Job parallel = serial;
  parallel.threads = GENERATE(2, 5);
  CHECK(text_of(optimise(parallel)) == text_of(optimise(serial)));
  CHECK(text_of(emit(parallel)) == text_of(emit(serial)));
}

TEST_CASE("jobs may run at the same time, and give the same bytes") {
  const Job job = job_for("(def f Integer (n : Integer) (~> (range n) (map neg) (take 3) sum))");
  Result other;
  std::thread thread([&] { other = emit(job); });
  const Result result = emit(job);
  thread.join();
  CHECK(text_of(result) == text_of(other));
}

}  // namespace
}  // namespace rewrite::testing
