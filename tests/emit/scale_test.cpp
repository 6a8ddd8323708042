// Large constants, deep recursion and wide functions, in C++.
#include <fmt/format.h>

#include "emit/compile.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

const std::string hidden = "(edef hidden Integer Integer :effect :means (lam (x : Integer) x))\n";

// The pattern for each number below `count`, which is {0} in it. {1} is the number modulo 7.
std::string repeated(int count, const std::string& pattern) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, i % 7);
  return text;
}

TEST_CASE("a table of 5,000 rows compiles in little memory and time") {
  const auto [row, last, wanted] = GENERATE(table<std::string, std::string, std::string>({
      {"(Vec_init {0} {1} 2)", "(Vec_init 0)", "[4999, 1, 2]"},
      {"(Vec_init {1})", "(Vec_init n)", "[1]"},
      {"(tuple \"{0}\" (some (felt {1})) (Vec_init true))", "(tuple \"\" (missing Felt) (Vec_init false))",
       "49991[1]"},
  }));
  Job job = job_for(
      fmt::format("{}(def main Integer () (let (n (hidden 4999)) (print (index n (Vec_init {} {})))))",
                  hidden, repeated(5000, row), last));
  job.optimise = GENERATE(false, true);
  const std::string compiler = job.optimise ? "g++ -O2" : "clang++-19";
  CAPTURE(row, compiler);
  CHECK(compile_and_run(emitted(job, Entry{}), "", "ulimit -v 1000000 -t 30; " + compiler).output == wanted);
}

TEST_CASE("a table is not changed by a set, and the work in its gaps keeps its order") {
  Job job = job_for(fmt::format(R"({}
    (def table (Vec Integer) () (Vec_init 1 2 3))
    (def main Integer ()
      (let (z (print (set (hidden 0) 9 (table)) (table)))
        (print (sum (Vec_init (div 1 z) {} (index 5 (table))))))))",
                                hidden, repeated(100, "{0} ")));
  job.optimise = false;
  const Finished finished = compile_and_run(emitted(job, Entry{}), "-fsanitize=address,undefined");
  CHECK(finished.output == "[9, 2, 3][1, 2, 3]");
  CHECK_THAT(finished.errors, Contains("division by zero"));
}

TEST_CASE("a computed table is not changed by a set, and traps each time") {
  const Job job = job_for(R"(
    (def sums (Vec Integer) () (scan add 0 (range 4)))
    (def pair (Tuple Integer (Vec Integer)) () (tuple 1 (scan add 0 (range 4))))
    (def changed Integer (i : Integer) (sum (set i 100 (sums))))
    (def other Integer (i : Integer) (sum (set i 100 (get$2$2 (pair)))))
    (def broken (Vec Integer) () (scan div 1 (range 4))))");
  const std::string driver = R"(
    int main() {
      for (int i = 0; i < 2; ++i) {
        std::printf("%d %d %d ", int(ks::changed(i)), int(ks::other(i)), int(ks::sums()[0] + ks::pair()._2[0]));
        try { ks::broken(); } catch (const ks::Trap&) { std::puts("trap"); }
      }
    })";
  CHECK(compile_and_run(emitted(job) + driver, "-fsanitize=address,undefined").output ==
        "110 110 0 trap\n109 109 0 trap\n");
}

TEST_CASE("a program recurses as deeply as the interpreter, and says when it cannot") {
  const auto program = [](const std::string& depth) {
    return emitted(job_for(hidden + R"(
      (def f (Vec Integer) (n : Integer) (if (eq n 0) (Vec_init 0) (let (v (f (sub n 1))) (set 0 (add 1 (index 0 v)) v))))
      (def main Integer () (let (z (print "start ")) (print (f (hidden )" +
                           depth + ")))))"),
                   Entry{});
  };
  CHECK(compile_and_run(program("990000")).output == "start [990000]");
  const Scratch folder;
  write_text(folder.path / "main.cpp", program("-1"));
  const Finished endless = shell("c++ -std=c++20 main.cpp && ulimit -v 400000 && ./a.out", folder.path);
  CHECK(endless.status == 1);
  CHECK(endless.output == "start ");
  CHECK_THAT(endless.errors, Contains("out of stack space"));
}

TEST_CASE("a program that runs out of memory has status 1", "[capped]") {
  const Scratch folder;
  write_text(folder.path / "big.ks", hidden + "(def main Integer () (print (range (hidden 130000000))))");
  for (const std::string options : {"", "--native"}) {
    const Finished finished = shell("ulimit -v 1000000; rewrite run big.ks " + options, folder.path);
    CAPTURE(options);
    CHECK(finished.status == 1);
    CHECK_THAT(finished.errors, Contains("error: out of memory"));
  }
}

TEST_CASE("a loop of very many variables, and a function of very many parameters, are written in time",
          "[capped]") {
  constexpr int count = 20'000;
  const std::string type = GENERATE("Integer", "(Vec Integer)");
  const std::string parameters = repeated(count, "(x{0} : " + type + ")");
  const std::string body =
      GENERATE_COPY(fmt::format("(f {})", repeated(count, "(step x{0})")),
                    fmt::format("(loop go ((i 0) {}) (if (lt i (hidden 3)) (go (add i 1) {}) y0))",
                                repeated(count, "(y{0} x{0})"), repeated(count, "(step y{0})")));
  const Scratch folder;
  write_text(folder.path / "wide.ks",
             fmt::format("{0}(def step {1} (x : {1}) {4}) (def f {1} ({2}) (step {3}))", hidden, type,
                         parameters, body, type == "Integer" ? "x" : "(set 0 1 x)"));
  CAPTURE(type, body.substr(0, 10));
  CHECK(shell("ulimit -v 2000000 -t 10; rewrite emit -O0 wide.ks -o wide.hpp", folder.path).status == 0);
}

}  // namespace
}  // namespace rewrite::testing
