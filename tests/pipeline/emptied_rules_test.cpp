// No optimisation is written in C++: each goes when its rule file is emptied, and the answers stay.

#include "harness/catch.hpp"
#include "harness/process.hpp"
#include "harness/program.hpp"

namespace rewrite::testing {
namespace {

struct Optimisation {
  std::string file;
  std::string program;  // defines `f`, on an Integer
  std::string leftover;
  Arguments arguments = Arguments::Many;
};

TEST_CASE("emptying a rule file removes its optimisation") {
  const Optimisation optimisation = GENERATE(
      Optimisation{"let.rules",
                   "(edef g Integer Integer :means (lam (x : Integer) (div 12 x)))"
                   "(def f Integer (n : Integer) (let ((a n) (b a) (unused (g b))) b))",
                   "(let"},
      Optimisation{
          "one-arg.rules",
          "(def g Integer ((a : Integer) (b : Integer)) (sub a b)) (def f Integer (n : Integer) (g n 1))",
          "(b : Integer)", Arguments::One},
      Optimisation{"many-arg.rules",
                   "(def g Integer (p : Tuple Integer Integer) (sub (get$1$2 p) (get$2$2 p)))"
                   "(def f Integer (n : Integer) (g n 1))",
                   "Tuple"},
      Optimisation{"fusion.rules",
                   "(def f Integer (n : Integer) (sum (map (lam (x : Integer) (mul x x)) (build n (lam (i : "
                   "Integer) i)))))",
                   "(build"});
  CAPTURE(optimisation.file);
  Job shipped = job_for(optimisation.program);
  shipped.arguments = optimisation.arguments;

  const Scratch copy;
  std::filesystem::copy(shipped.rules_directory, copy.path);
  write_text(copy.path / optimisation.file, "");
  Job emptied = shipped;
  emptied.rules_directory = copy.path;

  CHECK_THAT(text_of(optimise(shipped)), !Catch::Contains(optimisation.leftover));
  CHECK_THAT(text_of(optimise(emptied)), Catch::Contains(optimisation.leftover));
  const RunOptions call{.entry = {"f", {{"n", "4"}}}};
  CHECK(text_of(run(emptied, call)) == text_of(run(shipped, call)));
  CHECK(emit(emptied));
}

}  // namespace
}  // namespace rewrite::testing
