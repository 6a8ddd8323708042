// Programs that are long or that double at each level are compiled, and run, in time and memory for their
// size.
#include <fmt/format.h>

#include "harness/catch.hpp"
#include "harness/process.hpp"

namespace rewrite::testing {
namespace {

// The pattern for each level from 1, which is {0} in it. {1} is the level before.
std::string levels(int count, const std::string& pattern) {
  std::string text;
  for (int i = 1; i <= count; ++i) text += fmt::format(fmt::runtime(pattern), i, i - 1) + "\n";
  return text;
}

// What `rewrite COMMAND program.ks` prints, under a cap.
std::string capped(const std::string& command, const std::string& program) {
  const Scratch scratch;
  write_text(scratch.path / "program.ks", R"(
    (edef hide 't 't :effect :means (lam (x : 't) x))
    (def mix (Vec Integer) ((a : Vec Integer) (b : Vec Integer)) (map add (zip a b)))
    (def but (Vec Integer) ((n : Integer) (v : Vec Integer)) (filter (lam (x : Integer) (ne x n)) v))
    (def again Integer ((f : Lam Integer Integer) (n : Integer)) (if (lt n 0) (neg (again f (neg n))) (f n))))" +
                                              program);
  const Finished finished =
      shell(fmt::format("ulimit -v 2000000 -t 30; rewrite {} program.ks", command), scratch.path);
  INFO(finished.errors);
  REQUIRE(finished.status == 0);
  return finished.output;
}

TEST_CASE("a long chain of vector operations is fused in parts", "[capped]") {
  const std::string step =
      GENERATE(as<std::string>(), "(mix v0 (but {0} v{1}))", "(mix (but {0} v{1}) v0)",
               "(append v{1} (Vec_init {0}))", "(but {0} (append v{1} v0))", "(but {0} v{1})",
               "(scan bit_xor {0} (take {0}00 v{1}))", "(flat_map (lam (x : Integer) (Vec_init x)) v{1})",
               "(map neg (if (gt (size v0) {0}) (range 3) (but 2 v{1})))");
  const std::string program =
      fmt::format("(def main Integer () (let ((v0 (hide (range 9))) {}) (print (sum v150))))",
                  levels(150, "(v{0} " + step + ")"));
  CAPTURE(step);
  CHECK(capped("run", program) == capped("run -O0", program));
}

TEST_CASE("a tower of defs that each call the one below twice is not inlined whole", "[capped]") {
  const std::string body =
      GENERATE(as<std::string>(), "(f{1} (f{1} v))", "(mix (f{1} v) (f{1} (drop 1 v)))",
               "(append (f{1} v) (f{1} v))", "(map neg (if (gt (size v) {0}) (f{1} v) (f{1} (map abs v))))");
  const auto tower = [&](int height) {
    return fmt::format(
        "(def f0 (Vec Integer) (v : Vec Integer) (but 3 v)) {} (def main Integer () (print (sum (f10 (hide "
        "(range 20))))))",
        levels(height, "(def f{0} (Vec Integer) (v : Vec Integer) " + body + ")"));
  };
  CAPTURE(body);
  CHECK(capped("emit --export f40", tower(40)).size() < 1'000'000);
  CHECK(capped("run", tower(10)) == capped("run -O0", tower(10)));
}

TEST_CASE("a tower of lambdas that each call the one below twice is not inlined whole", "[capped]") {
  const std::string body =
      GENERATE(as<std::string>(), "(f{1} (f{1} x))", "(again f{1} (again f{1} x))",
               "(if (gt x {0}) (f{1} (neg x)) (f{1} (mul x 3)))", "(sum (map f{1} (map f{1} (range x))))");
  CAPTURE(body);
  CHECK(capped("emit",
               fmt::format(
                   "(def f Integer (n : Integer) (let ((f0 (lam (x : Integer) (bit_xor x n))) {}) (f40 n)))",
                   levels(40, "(f{0} (lam (x : Integer) " + body + "))")))
            .size() < 1'000'000);
}

TEST_CASE("thousands of parameters and of asserts are no burden", "[capped]") {
  CHECK(capped("run", fmt::format("(def f Integer ({}) (sum (Vec_init {}))) (def main Integer () (let (n "
                                  "(hide 0)) (print (f {}))))",
                                  levels(8000, "(x{0} : Integer)"), levels(8000, "x{0}"),
                                  levels(8000, "(add n {0})"))) == "32004000");
  CHECK(capped("run", fmt::format("(def main Integer () (let ((n (hide 0)) {}) (print (sum (Vec_init {})))))",
                                  levels(8000, "(x{0} (neg (assert (ne n {0}) {0})))"),
                                  levels(8000, "x{0}"))) == "-32004000");
}

TEST_CASE("thousands of ifs in one region are merged in time for their number", "[capped]") {
  const std::string each =
      GENERATE(as<std::string>(), "(if (eq n (mod {0} 3000)) (mul n {0}) 1)", "(if (gt n 0) {0} n)",
               "(if (gt n 0) (mod (mul x{1} x{1}) 1009) {0})", "(if (gt n 0) (print {0}) 1)");
  const std::string program =
      fmt::format("(def main Integer () (let ((n (hide 7)) (x0 n) {}) (print (sum (Vec_init {})))))",
                  levels(6000, "(x{0} " + each + ")"), levels(6000, "x{0} x{0}"));
  CAPTURE(each);
  CHECK((capped("run", program) == capped("run -O0", program)));
}

TEST_CASE("so is a wide tuple of which little is read", "[capped]") {
  const int width = GENERATE(60, 2000);
  CHECK(capped("run",
               fmt::format(
                   "(def main Integer () (let ((n (hide 7)) (({0}) (if (gt n 0) (tuple {1}) (tuple {1}))) "
                   "(({2}) (if (gt n 9) (tuple {1}) (tuple {3})))) (print x5 y6)))",
                   levels(width, "x{0}"), levels(width, "{0}"), levels(width, "y{0}"), levels(width, "n"))) ==
        "57");
}

TEST_CASE("hundreds of consumers of one vector, and of tests in one loop, are no burden", "[capped]") {
  const std::string program = fmt::format(
      "(def main Integer () (let ((n (hide 7)) (v (but 2 (range n)))) (print (sum (Vec_init {})) "
      "(loop go ((i 0) (s 0)) (if (lt i n) (go (add i 1) (sum (Vec_init s {}))) s)))))",
      levels(300, "(fold (lam ((a : Integer) (x : Integer)) (add (mul a {0}) x)) 0 v)"),
      levels(40, "(if (gt n {0}) i 1)"));
  CHECK(capped("run", program) == capped("run -O0", program));
}

TEST_CASE("an append to a vector that is not used again takes time for the new elements only", "[capped]") {
  const std::string command = GENERATE("run", "run --native");
  CHECK(capped(command, R"(
    (def grow (Vec Integer) ((v : Vec Integer) (n : Integer))
      (if (eq n 0) v (grow (append v (Vec_init (size v)) (but 1 (range 2))) (sub n 1))))
    (def main Integer ()
      (let ((n (hide 500000))
            ((all total) (fold (lam ((state : Tuple (Vec Integer) Integer) (i : Integer))
                                 (let (((v so_far) state) (count (size v)) (oldest (index 0 v)))
                                   (tuple (append (append v (Vec_init i)) (map neg (take 1 (range 3))))
                                          (add so_far (add count oldest)))))
                               (tuple (Vec_init 1) 0) (range n))))
        (print (size (grow (range 0) n)) " " (size all) " " total " "
               (size (while ((i 0 (add i 1)) (v (range 0) (if (eq (mod i 2) 0) (append v (Vec_init i)) v))) (lt i (mul 4 n)) v))))))") ==
        "1000000 1000001 250000500000 1000000");
}

}  // namespace
}  // namespace rewrite::testing
