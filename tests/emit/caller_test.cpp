// What a caller's flags, buffers, handles and headers cannot do to emitted code.
#include <fmt/format.h>

#include "emit/compile.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

TEST_CASE("floats keep their bits under the caller's own flags") {
  Job job = job_for(R"(
    (def product Float ((a : Float) (b : Float)) (mul a b))
    (def residue Float ((a : Float) (c : Float)) (sub (mul a a) c))
    (def applied Float ((f : Lam Float Float) (a : Float) (c : Float)) (sub (mul (f a) a) c))
    (def turned (Tuple Float Float) ((a : Tuple Float Float) (c : Tuple Float Float))
      (tuple (sub (mul (get$1$2 a) (get$1$2 a)) (get$1$2 c)) (add (mul (get$2$2 a) (get$2$2 a)) (get$2$2 c))))
    (def each (Vec Float) ((v : Vec Float) (c : Float)) (map (lam (x : Float) (sub (mul x x) c)) v))
    (def inner (Vec Float) ((v : Vec Float) (c : Float))
      (build (size v) (lam (i : Integer) (if (gt i 0) (sub (mul (index i v) (index (sub i 1) v)) c) 0.0)))))");
  job.parallel = GENERATE(false, true);
  const std::string compiler = GENERATE("g++ -O2", "g++ -O3 -fopenmp", "clang++-19 -O2");
  CAPTURE(compiler, job.parallel);
  // Each result is 0 if the product is rounded by itself, and 2^-60 if it is not.
  const std::string driver = R"(
    #include <vector>
    int main() {
      const volatile double hidden = 1 + 0x1p-30;
      const double a = hidden, c = 1 + 0x1p-29;
      const std::vector<double> v(100000, a);
      const auto [x, y] = ks::turned({a, hidden}, {c, -c});
      int wrong = (ks::product(a, a) - c != 0) + (ks::residue(a, c) != 0) + (x != 0) + (y != 0);
      wrong += ks::applied([](double b) { return b; }, a, c) != 0;
      for (const double element : ks::each(v, c)) wrong += element != 0;
      for (const double element : ks::inner(v, c)) wrong += element != 0;
      std::printf("%d", wrong);
    })";
  CHECK(compile_and_run(emitted(job) + driver, "-march=native", compiler).output == "0");
}

TEST_CASE("a result never points into the caller's memory") {
  const Job job = job_for(R"(
    (def same (Vec Integer) (v : Vec Integer) v)
    (def clear (Vec Integer) ((v : Vec Integer) (n : Integer)) (while ((i 0 (add i 1)) (h v (set i 0 h))) (lt i n) h))
    (def wrapped (Tuple Integer (Optional (Vec Integer))) (v : Vec Integer) (tuple 1 (some v)))
    (def repeated (Vec (Vec Integer)) (v : Vec Integer) (constVec 3 v))
    (def row (Vec Integer) (m : Vec (Vec Integer)) (index 1 m))
    (def with_row (Vec (Vec Integer)) ((m : Vec (Vec Integer)) (v : Vec Integer)) (set 0 v m))
    (def grown (Vec (Vec Integer)) ((m : Vec (Vec Integer)) (v : Vec Integer) (n : Integer))
      (while ((i 0 (add i 1)) (w m (append w (Vec_init v)))) (lt i n) w))
    (def square (Tensor 2 Integer) (m : Tensor 2 Integer) m)
    (def called (Vec Integer) (f : Lam Integer (Vec Integer)) (f 0)))");
  const std::string driver = R"(
    #include <vector>
    int main() {
      using V = ks::Vec<ks::Int>;
      std::vector<ks::Int> v{7, 7, 7, 7};
      const auto rows = ks::repeated(v);
      auto changed = ks::repeated({1});
      const auto* place = changed.data();
      changed = ks::with_row(std::move(changed), v);
      const V results[] = {ks::same(v), ks::clear(v, 0), *ks::wrapped(v)._2, rows[2], ks::row({V(v), V(v)}),
                           changed[0], ks::grown(ks::grown(ks::repeated({1}), {1}, 1), v, 1)[4],
                           ks::called([&](ks::Int) { return V(v); })};
      const auto square = ks::square({v.data(), {2, 2}});
      v = std::vector<ks::Int>();
      for (const V& result : results) std::printf("%d", int(result[3]));
      std::printf("%d %d %d %d", int(square(1, 1)), rows[0].data() == rows[2].data(), changed.data() == place,
                  ks::same(results[0]).data() == results[0].data());
    })";
  CHECK(compile_and_run(emitted(job) + driver, "-fsanitize=address,undefined").output == "777777777 1 1 1");
}

TEST_CASE("a string in a result never points into the caller's memory") {
  const Job job = job_for(R"(
    (def same String (s : String) s)
    (def wrapped (Tuple Integer (Optional String)) (s : String) (tuple 1 (some s)))
    (def rows (Vec (Tuple String Integer)) (s : String) (constVec 3 (tuple s 1)))
    (def first_is (Vec String) ((v : Vec String) (s : String)) (set 0 s v)))");
  const std::string driver = R"(
    #include <string>
    int main() {
      auto text = new std::string(40, 'x');
      auto changed = ks::first_is({"a", "b"}, "c");
      const auto* place = changed.data();
      changed = ks::first_is(std::move(changed), *text);
      const std::string_view results[] = {ks::same(*text), *ks::wrapped(*text)._2, ks::rows(*text)[2]._1,
                                          changed[0], ks::first_is({"a", *text}, "c")[1]};
      delete text;
      for (const std::string_view result : results) std::putchar(result[39]);
      std::printf(" %d %d", results[0].data() == results[4].data(), changed.data() == place);
    })";
  const std::string compiler = GENERATE("g++ -fsanitize=address,undefined", "clang++-19");
  CHECK(compile_and_run(emitted(job) + driver, "", compiler).output == "xxxxx 1 1");
}

TEST_CASE("a handle is read only as the type that it holds") {
  const std::string driver = R"(
    int main() {
      const ks::File file = ks::same(ks::File(std::make_unique<int>(5)));
      std::printf("%d\n", *file.as<const std::unique_ptr<int>>());
      try { file.as<double>(); } catch (const ks::Trap& trap) { std::puts(trap.what()); }
      try { ks::File().as<int>(); } catch (const ks::Trap& trap) { std::puts(trap.what()); }
    })";
  const std::string source = emitted(job_for("(type File) (def same File (f : File) f)")) + driver;
  CHECK(compile_and_run(source, GENERATE("", "-fno-rtti")).output ==
        "5\nmain.cpp: error: the handle holds a value of another type\nmain.cpp: error: the handle holds no "
        "value\n");
}

TEST_CASE("a type with parameters is a template, which several headers share") {
  const std::string types = "(type Cpu) (type Gpu) (type (Buffer 'd))";
  const std::string first = emitted(job_for(types + R"(
    (edef move (Buffer 'to) ('to (Buffer 'from)))
    (def upload (Buffer Gpu) (b : Buffer Cpu) (move ($dummy Gpu) b)))"));
  const std::string second = emitted(job_for(types + R"ks(
    (edef load Integer (Buffer 'd) :cpp "$1.as<int>()")
    (def peek Integer (b : Buffer Gpu) (load b)))ks"));
  const std::string driver = R"(
    ks::Buffer<ks::Gpu> ks::move(const Gpu&, const Buffer<Cpu>& b) { return Buffer<Gpu>(b.as<int>() + 1); }
    static_assert(!std::is_convertible_v<ks::Buffer<ks::Cpu>, ks::Buffer<ks::Gpu>>);
    int main() { std::printf("%d", static_cast<int>(ks::peek(ks::upload(ks::Buffer<ks::Cpu>(6))))); })";
  CHECK(compile_and_run(first + second + driver, "", GENERATE("g++", "clang++-19")).output == "7");
}

TEST_CASE("lgamma writes no global, so threads may call it") {
  const std::string driver =
      R"(int main() { signgam = 7; const double x = ks::f(-0.5); std::printf("%.3f %d", x, signgam); })";
  Job job = job_for("(def f Float (x : Float) (lgamma x))");
  job.single_precision = GENERATE(false, true);
  CHECK(compile_and_run(emitted(job) + driver).output == "1.266 7");
}

TEST_CASE("a namespace may have the name of a C function") {
  const Job job = job_for(R"((edef mine Float Float) (def f Float (x : Float) (mine (log x))))");
  const Scratch folder;
  std::string includes = "#include <cmath>\n";
  std::string calls;
  for (const std::string name : {"log", "random", "time::series", "y1", "logf", "index"}) {
    write_text(folder.path / (name + ".hpp"), text_of(v1::emit(job, {.name_space = name})));
    includes += fmt::format("#include \"{0}.hpp\"\ndouble {0}::mine(double x) {{ return x + 1; }}\n", name);
    calls += name + "::f(1.0) + ";
  }
  write_text(folder.path / "main.cpp",
             includes + "#include <chrono>\nint main() { std::printf(\"%g\", " + calls + "std::log(1.0)); }");
  CHECK(compile_and_run(folder, "", GENERATE("g++", "clang++-19")).output == "6");
  const Job program = job_for("(def main Integer () (print 1))");
  CHECK(compile_and_run(text_of(v1::emit(program, {.name_space = "exit", .entry = Entry{}}))).output == "1");
  CHECK_THAT(errors_of(v1::emit(program, {.name_space = "tm"})), Contains("is a type of the C library"));
}

TEST_CASE("an :include may name our types, and its macros leave the program's names alone") {
  const Scratch folder;
  write_text(folder.path / "mine.h", R"(
    #define width 3
    #define depth (
    #define B0 )
    inline ks::Int area(const ks::Tensor<ks::Int, 2>& t, ks::Optional<bool>) { return t.size(); })");
  Job job = job_for(R"ks(
    (edef area Integer (Tensor 2 Integer) :cpp "area($1, {}) * width" :include "mine.h")
    (def depth Integer ((B0 : Integer) (width : Integer)) (if (gt B0 0) (add 1 (depth (sub B0 1) width)) width))
    (def NZERO Integer (defined : Integer) (depth defined (area (constVec (tuple 2 2) 0)))))ks");
  job.optimise = false;
  write_text(folder.path / "main.cpp", "#include <climits>\n" + emitted(job) +
                                           "int main() { std::printf depth \"%d\", int(ks::NZERO_(2)) B0; }");
  CHECK(compile_and_run(folder, "", GENERATE("g++", "clang++-19")).output == "14");
}

TEST_CASE("headers of both float widths meet in one namespace") {
  std::string type = "Float";
  for (int i = 0; i < 5; ++i) type = fmt::format("(Tuple {0} {0})", type);
  Job job = job_for(fmt::format("(def spread {0} (x : Float) ($dummy {0}))", type));
  const std::string wide = emitted(job);
  job.single_precision = true;
  CHECK(compile_and_run(
            wide + emitted(job) +
            R"(int main() { std::printf("%zu %zu", sizeof ks::spread(1.0), sizeof ks::spread(1.0f)); })")
            .output == "256 128");
}

}  // namespace
}  // namespace rewrite::testing
