// Emitted programs print what the reference interpreter prints.
#include <fmt/format.h>

#include "emit/compile.hpp"

namespace rewrite::testing {
namespace {

const std::string sanitized = "-fsanitize=address,undefined -fno-sanitize-recover=all";

Job sample(const std::string& name) {
  return job_for(read_text(source_directory() / "tests/emit/programs" / name));
}

std::string reference(Job job, const Entry& entry = {}) {
  job.optimise = false;
  return text_of(run(job, {.entry = entry}));
}

void check_agreement(const Job& job, const std::string& flags, const std::string& compiler = "${CXX:-c++}") {
  const Finished finished = compile_and_run(emitted(job, Entry{}), flags, compiler);
  INFO(finished.errors);
  CHECK(finished.status == 0);
  CHECK(finished.output == reference(job));
}

TEST_CASE("emitted programs agree with the interpreter") {
  const std::string name = GENERATE("scalars.ks", "tensors.ks", "control.ks");
  CAPTURE(name);
  Job job = sample(name);
  SECTION("optimised") { check_agreement(job, "-O1 " + sanitized); }
  job.optimise = false;
  SECTION("unoptimised") { check_agreement(job, sanitized); }
  SECTION("with one argument") {
    job.arguments = Arguments::One;
    check_agreement(job, sanitized);
  }
  SECTION("with flat arguments, under Clang") {
    job.arguments = Arguments::Flat;
    check_agreement(job, "", "clang++-19");
  }
}

TEST_CASE("storage that is shared or reused never shows") {
  Job job = sample("storage.ks");
  job.optimise = GENERATE(false, true);
  check_agreement(job, job.optimise ? sanitized : "");
}

TEST_CASE("loops that are split give the same results") {
  Job job = sample("split.ks");
  job.fast_math = job.parallel = GENERATE(false, true);
  const std::string source = emitted(job, Entry{});
  CHECK_THAT(source, Catch::Contains(".appended("));
  CHECK((source.find("rt::parallel_sum") != std::string::npos) == job.parallel);
  check_agreement(job, job.parallel ? "-fopenmp -fsanitize=undefined -fno-sanitize-recover=all" : sanitized);
}

TEST_CASE("of the traps on several threads, the one at the lowest index is reported") {
  Job job = job_for(R"((def main Integer ()
    (print (sumbuild 3000 (lam (i : Integer)
      (index (if (lt i 1700) 0 i) (Vec_init (sumbuild 3000 (lam (j : Integer) (mod (mul i j) 7))) i)))))))");
  job.parallel = true;
  const Finished finished = compile_and_run(emitted(job, Entry{}), "-fopenmp");
  CHECK(finished.status == 3);
  CHECK_THAT(finished.errors, Catch::Contains("test.ks:3:7: error: index 1700 is out of range"));
}

TEST_CASE("32-bit floats agree with the interpreter") {
  Job job = sample("scalars.ks");
  job.single_precision = true;
  check_agreement(job, "-O2");
}

TEST_CASE("an entry's result is written as the interpreter writes it") {
  Job job = job_for(R"((type Handle)
    (def f (Tuple (Vec Float) (Vec Felt) (Tensor 3 Bool) (Tensor 2 Float) (Vec (Optional String)) (Vec (Vec Integer))
                  (Tensor 2 (Tensor 2 Integer)) (Tensor 2 (Vec Integer)) (Tensor 2 (Tuple Float Bool)) Handle) ()
      (tuple (Vec_init 1.0 -0.0 0.1 1e15 1e16 123456.789 0.0001 0.00001234 1e-30 $inf -$inf $nan (exp 1.0) -250.0)
             (Vec_init (felt -1) (felt 7))
             (build (tuple 2 1 2) (lam ((i : Integer) (j : Integer) (k : Integer)) (eq i k)))
             ($dummy (Tensor 2 Float))
             (Vec_init (some "a\"\n\\é") (missing String))
             (Vec_init (range 0) (range 2))
             (constVec (tuple 1 2) [[1] [2]])
             [[(range 0) (range 2)]]
             (constVec (tuple 0 3) (tuple 1.0 true))
             ($dummy Handle))))");
  job.single_precision = GENERATE(false, true);
  CHECK(compile_and_run(emitted(job, Entry{"f"})).output == reference(job, {"f"}));
}

TEST_CASE("the first trap in the order of evaluation is the one reported") {
  const std::vector<std::string> bodies = {
      "(add (index 5 v) (div 1 z))",
      "(add (div 1 z) (loop go ((i 0)) (if (lt i 9) (go (add i (index i v))) i)))",
      "(size (set (sub z 1) (mod 1 z) v))",
      "(size (set 3 0 v))",
      "(if (and false (eq (index 3 v) 0)) 1 2)",
      "(size (build (sub z 1) (lam (i : Integer) i)))",
      "(to_integer (div 1.0 (to_float z)))",
      "(assert (gt z 0) (index 9 v))",
      "(index (tuple 0 2) (constVec (tuple 1 2) 0))",
      "(sum (map2 add v (range 2)))",
      "(sum (map2 add (constVec (tuple 1 3) 1) (constVec (tuple 2 z) 1)))",
      "(to_integer (dot (map to_float v) (Vec_init 1.0)))",
      "(to_integer (div 0.0 (to_float z)))",
      "(to_integer (sub (to_float z) 1e30))",
      "(size (slice 2 (sub z 7) v))",
      "(size (row z (constVec (tuple z 2) 1)))",
      "(size (column (sub z 1) [[1 2]]))",
      "(sum (matmul [[1 2]] [[z 2]]))",
      "(sum (matmul [[1 2]] v))",
      "(sum (reshape (tuple 2 -1) v))",
      "(sum (reshape (tuple -1 (sub z 1)) v))",
      "(min (range z))",
      "(size (range 0 5 z))",
      "(first (range z))",
      "(pow 2 (sub z 3))",
      "(sum (constVec (tuple 2 (sub z 4)) 1))",
  };
  std::string text;
  std::string driver;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    text += fmt::format("(def f{} Integer ((v : Vec Integer) (z : Integer)) {})\n", i, bodies[i]);
    driver += fmt::format(
        "try {{ ks::f{}({{1, 2, 3}}, 0); }} catch (const ks::Trap& t) {{ std::puts(t.what()); }}\n", i);
  }
  Job job = job_for(text);
  job.optimise = false;
  std::vector<std::string> wanted;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Result result =
        run(job, {.entry = {fmt::format("f{}", i), {{"v", "(Vec_init 1 2 3)"}, {"z", "0"}}}});
    REQUIRE(result.status == Status::Trapped);
    wanted.push_back(lines_of(errors_of(result)).at(0));
  }
  CHECK(lines_of(compile_and_run(emitted(job) + "int main() {\n" + driver + "}\n").output) == wanted);
}

TEST_CASE("a program that traps keeps its output, and exits with 3") {
  const Job job = job_for("(def main Integer () (let (n (print \"so far\")) (div 1 n)))");
  const Finished finished = compile_and_run(emitted(job, Entry{}));
  CHECK(finished.status == 3);
  CHECK(finished.output == "so far");
  CHECK(finished.errors == "test.ks:1:48: error: division by zero\n");
}

TEST_CASE("deep and long programs compile") {
  constexpr int count = 3000;
  std::string nested;
  std::string lets;
  for (int i = 0; i < count; ++i) {
    nested += fmt::format("(add 1 (if (eq x {}) 0 ", i + count);
    lets += "(x (bit_xor (mul x 3) 1))";
  }
  Job job =
      job_for(fmt::format("(def f Integer (x : Integer) {}x{})\n(def g Integer (x : Integer) (let ({}) x))\n"
                          "(def main Integer () (print (f 1) \" \" (g 1)))",
                          nested, std::string(2 * count, ')'), lets));
  job.optimise = false;
  check_agreement(job, "", "clang++-19");
}

}  // namespace
}  // namespace rewrite::testing
