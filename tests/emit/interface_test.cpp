// The emitted header, as a C++ programmer meets it.
#include "emit/compile.hpp"
#include "emit/spelling.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

TEST_CASE("names have a documented spelling") {
  CHECK(backend::interface_name("axpy_2") == "axpy_2");
  CHECK(backend::interface_name("dot-product") == "dot_x2Dproduct");
  CHECK(backend::interface_name("new") == "new_");
  CHECK(backend::interface_name("INT_MAX") == "INT_MAX_");
  CHECK(backend::interface_name("[shape [rev f]]") == "shape_of_rev_of_f");
}

TEST_CASE("different names have different spellings") {
  const std::vector<std::string> pieces = {"",    "_",   "-",    "x", "2D", "_x2D", "new",
                                           "rev", "_of", "_of_", "f", "E",  "é"};
  Map<std::string, std::string> sources;
  for (const std::string& a : pieces) {
    for (const std::string& b : pieces) {
      for (const std::string& c : pieces) {
        if ((a + b + c).empty() || (a + b + c).starts_with('2')) continue;
        for (const std::string& name : {a + b + c, "[rev " + a + b + c + "]"}) {
          CHECK(sources.try_emplace(backend::interface_name(name), name).first->second == name);
        }
      }
    }
  }
}

TEST_CASE("several headers live in one program") {
  const Scratch folder;
  Job first = job_for(R"(
    (def helper Integer (n : Integer) (if (gt n 0) (add 1 (helper (sub n 1))) 0))
    (def same (Vec Float) (v : Vec Float) v)
    (def count Integer (n : Integer) (helper n))
    (def count Integer (v : Vec Float) (size v))
    (def trace Float (m : Tensor 2 Float) (add (index (tuple 0 0) m) (index (tuple 1 1) m))))");
  first.exports = {"same", "count", "trace"};
  Job second = job_for(R"(
    (def helper Integer (n : Integer) (if (gt n 0) (add 2 (helper (sub n 1))) 0))
    (def split (Tuple Integer (Vec Float)) (v : Vec Float) (tuple (helper (size v)) (set 0 9.0 v))))");
  second.exports = {"split"};
  Job third = job_for("(def same Float (x : Float) (assert (gt x 0.0) x))");
  third.single_precision = true;
  write_text(folder.path / "first.hpp", emitted(first));
  write_text(folder.path / "second.hpp", emitted(second));
  write_text(folder.path / "third.hpp", text_of(v1::emit(third, {.name_space = "my::own"})));
  write_text(folder.path / "other.cpp", "#include \"second.hpp\"\n#include \"first.hpp\"\n");
  write_text(folder.path / "main.cpp", R"(
    #include <span>
    #include <vector>
    #include "first.hpp"
    #include "second.hpp"
    #include "third.hpp"
    #include "first.hpp"
    int main() {
      std::vector<double> v{1, 2, 3, 4};
      const ks::Vec<double> viewed = ks::same(std::span(v));
      const std::span<const double> back = viewed;
      const ks::Vec<double> outlives = ks::same(std::vector<double>{5});
      const auto [n, changed] = ks::split(v);
      std::printf("%d %d %g\n", back.data() == v.data(), ks::same(v).data() == v.data(), outlives[0]);
      std::printf("%d %d %d %g %g %g\n", int(ks::count(3)), int(ks::count(v)), int(n), changed[0], v[0],
                  ks::trace({v.data(), {2, 2}}));
      try { my::own::same(-1.0f); } catch (const ks::Trap& trap) { std::puts(trap.position()); }
    })");
  CHECK(compile_and_run(folder, "-fsanitize=address,undefined other.cpp").output ==
        "0 0 5\n3 4 8 9 1 5\ntest.ks:1:29\n");
}

TEST_CASE("the header fits the standard library") {
  const Job job = job_for(R"(
    (def split (Tuple Integer (Vec Float)) (v : Vec Float) (tuple (size v) (set 0 9.0 v)))
    (def get Float (m : Tensor 2 Float) (index (tuple 1 0) m))
    (def only Float (t : Tensor 0 Float) (sum t))
    (def rows (Vec (Vec Float)) (m : Vec (Vec Float)) m)
    (def pick String ((names : Vec String) (flags : Vec Bool)) (index (if (index 1 flags) 1 0) names))
    (def kind Integer (m : Tensor 2 Float) 1)
    (def kind Integer (m : Vec (Vec Float)) 2))");
  const std::string driver = R"cpp(
#include <cassert>
#include <string>
#include <tuple>
#include <vector>
    using Numbers = std::vector<double>;
    using Matrix = ks::Tensor<double, 2>;
    bool traps(auto action) {
      try {
        action();
      } catch (const ks::Trap&) {
        return true;
      }
      return false;
    }
    void tuples(const Numbers& v) {
      auto result = ks::split(v);
      std::get<0>(result) += 1;
      auto& [count, elements] = result;
      assert(count == 7 && &elements == &result._2 && std::get<1>(ks::split(v))[0] == 9);
      ks::Int n = 0;
      ks::Vec<double> changed;
      std::tie(n, changed) = ks::split(v);
      assert(n == 6 && changed[0] == 9);
      std::tie(n, std::ignore) = std::as_const(result);
      const std::tuple<std::size_t, Numbers> standard = ks::split(v);
      const std::pair<ks::Int, Numbers> pair = ks::split(v);
      assert(n == 7 && std::get<0>(standard) == 6 && std::get<1>(standard) == pair.second);
    }
    void shapes(const Numbers& v) {
      const std::size_t two = 2, three = 3;
      const ks::Int sizes[] = {3, 2};
      assert(ks::get({v.data(), {two, three}}) == 4 && ks::get({v.data(), {v.size() / 2, 2}}) == 3);
      assert(ks::get({v, {two, 3}}) == 4 && ks::get({v.data(), sizes}) == 3 && ks::only({v.data(), {}}) == 1);
      const Matrix viewed(v, {2, 3}), copied(Numbers(v), {three, two});
      assert(viewed.data() == v.data() && copied(two, 1) == 6);
      assert(traps([&] { Matrix(v, {4, 2}); }) && traps([&] { Matrix(v, {-2, -3}); }));
      assert(ks::kind({v.data(), {2, 3}}) == 1 && ks::kind({{1.0, 2.0}, {3.0, 4.0}}) == 2);
    }
    void containers(const Numbers& v) {
      Numbers copy = ks::split(v)._2;
      assert(copy == Numbers({9, 2, 3, 4, 5, 6}));
      copy = Matrix(v, {2, 3});
      assert(copy == v && Numbers(ks::Vec<double>(v)) == v);
      const std::vector<Numbers> jagged{v, {}, {7}}, back = ks::rows(jagged);
      const std::vector<std::string> names{"no", "yes"};
      std::vector<bool> flags{false, true};
      assert(back == jagged && ks::pick(names, flags) == "yes");
    }
    void writing(const Numbers& v) {
      Matrix viewed(v, {2, 3}), made = Matrix::filled({v.size(), 2}, 5);
      const Matrix shared = made;
      viewed.mutable_data()[0] = made.mutable_at(v.size() - 1, 1) = 8;
      assert(v[0] == 1 && viewed(0, 0) == 8 && viewed(1, 2) == 6 && made(5, 1) == 8 && shared(5, 1) == 5);
      assert(traps([&] { made.mutable_at(0, 2); }) && traps([] { Matrix::filled({-1, 2}); }));
    }
    int main() {
      for (const auto check : {tuples, shapes, containers, writing}) check({1, 2, 3, 4, 5, 6});
      std::printf("done");
    })cpp";
  const std::string compiler = GENERATE("g++ -fsanitize=address,undefined", "clang++-19");
  const Finished finished = compile_and_run(emitted(job) + driver, "", compiler);
  CHECK(finished.errors.empty());
  CHECK(finished.output == "done");
}

TEST_CASE("stubs link once they are filled in") {
  Job job = job_for(R"(
    (type Table)
    (edef open Table Integer)
    (edef lookup Float ((table : Table) (keys : Tuple Integer Float)))
    (edef twice Float ((Lam Float Float) Float))
    (edef unused String (Vec Felt))
    (def main Integer () (print (twice (lam (x : Float) (mul x x)) (lookup (open 2) (tuple 3 0.5))))))");
  const Scratch folder;
  write_text(folder.path / "program.hpp", emitted(job));
  write_text(folder.path / "main.cpp", "#include \"program.hpp\"\nint main() { ks::main(); }\n");
  std::string stubs = text_of(v1::emit(job, {.stubs = true, .header = GENERATE("", "program.hpp")}));
  const auto fill = [&](const std::string& name, const std::string& body) {
    const std::size_t begin = stubs.find("throw Trap", stubs.rfind(" " + name + "("));
    stubs.replace(begin, stubs.find('\n', begin) - begin, body);
  };
  fill("open", "return Table(int(a1));");
  fill("lookup", "return table.as<int>() + keys._2;");
  fill("twice", "return a1(a1(a2));");
  write_text(folder.path / "stubs.cpp", stubs);
  CHECK(compile_and_run(folder, "stubs.cpp").output == "39.0625");
}

TEST_CASE("a :cpp evaluates each operand once, and means the global names in it") {
  const Job job = job_for(R"ks(
    (edef square Integer Integer :cpp "$1 * $1")
    (edef hypot Float (Float Float) :cpp "hypot($1, $2) + sizeof \"$1\"" :include "<math.h>")
    (def main Integer () (let (hypot2 (hypot 3.0 4.0)) (print (square (add 2 (print "once "))) " " hypot2))))ks");
  CHECK(compile_and_run(emitted(job, Entry{})).output == "once 4 8");
}

TEST_CASE("the $1 of a :cpp over any type is the whole of a tuple") {
  const Job job = job_for(R"ks(
    (edef same 't 't :cpp "$1")
    (edef plus Integer 't :cpp "$1 + $2")
    (def main Integer () (print (same (tuple 1 (tuple 2.5 (range 2)))) " " (plus 3 4))))ks");
  CHECK(compile_and_run(emitted(job, Entry{})).output == "1,2.5,[0, 1] 7");
}

TEST_CASE("what cannot be written as C++ is an error") {
  CHECK_THAT(errors_of(v1::emit(job_for("(edef f Float Float :cpp \"$2\") (def g Float () (f 1.0))"))),
             Contains("test.ks:1:") && Contains("uses $2, but it has 1 operand"));
  CHECK_THAT(errors_of(v1::emit(job_for("(def g Float () 1.0)"), {.name_space = "a::class"})),
             Contains("`a::class` cannot be the name of a C++ namespace"));
}

TEST_CASE("run --native honours CXX, passes on a trap, and cleans up") {
  const Scratch folder;
  write_text(folder.path / "a b.ks", "(def main Integer () (let (n (print 7)) (div 1 n)))");
  const Finished trapped =
      shell("mkdir 't $(x)'; TMPDIR=$PWD/'t $(x)' rewrite run --native 'a b.ks'", folder.path);
  CHECK(trapped.status == 3);
  CHECK(trapped.output == "7");
  CHECK(std::filesystem::is_empty(folder.path / "t $(x)"));
  const Finished missing = shell("CXX=no-such-compiler rewrite run --native 'a b.ks'", folder.path);
  CHECK(missing.status == 1);
  CHECK_THAT(missing.errors, Contains("no-such-compiler"));
}

}  // namespace
}  // namespace rewrite::testing
