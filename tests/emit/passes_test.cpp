// What each pass of the back end does to a small program.
#include <fmt/format.h>

#include "emit/compile.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

struct Emitted {
  std::string code;
  std::string trace;
};

Emitted traced(const std::string& text, bool optimise = true) {
  Emitted result;
  Job job = job_for(text);
  job.optimise = optimise;
  job.exports = {"f"};
  job.trace = [&](std::string_view line) { result.trace += line; };
  result.code = code_of(job);
  return result;
}

// The number on the pass's line.
int changes(const Emitted& emitted, const std::string& pass) {
  const std::size_t start = emitted.trace.find("pass " + pass + ": ");
  REQUIRE(start != std::string::npos);
  return std::stoi(emitted.trace.substr(emitted.trace.rfind(' ', emitted.trace.find('\n', start))));
}

TEST_CASE("each pass has work to do, and the code shows it") {
  const auto [pass, body, shown] = GENERATE(table<std::string, std::string, std::string>({
      {"tables", "(index n (Vec_init 4 5 6))", "constinit"},
      {"remember", "(let (t (scan mul 1 (range 1 40))) (index (index n t) t))", "rt::remembered"},
      {"sizes", "(index n (g (constVec 100 n)))", "of_size({100}"},
      {"builds", "(total (build n (lam (i : Integer) (index (add i 2) v))))", "v.slice({2}"},
      {"bounds", "(sum v)", "v[i]"},
      {"hoist", "(sumbuild n (lam (i : Integer) (index i v)))", "rt::check_indices(0, n"},
      {"ownership", "(total (index n m))", "total(m.at(n"},
      {"early-sizes", "(while ((i 0 (add i 1)) (w v (set i n w))) (lt i (size v)) (total w))",
       "size = v.size()"},
      {"moves", "(total (g (set n 1 (g v))))", "std::move("},
      {"storage", "(while ((i 0 (add i 1)) (w v (map neg w))) (lt i n) (total w))", "v.resize("},
      {"fold", "(add (mul n n) 1)", "return rt::add(rt::mul(n, n), 1);"},
      {"elements", "(total (index 0 (set n (set 0 1 (index n m)) m)))", "m.element({n}"},
      {"updates", "(total (append (range n) (map neg (range n))))", ".appended("},
  }));
  CAPTURE(pass);
  const Emitted emitted = traced(fmt::format(R"(
    (def g (Vec Integer) (v : Vec Integer) (if (gt (index 0 v) 0) (g (reverse (g (map neg v)))) v))
    (def total Integer (v : Vec Integer) (if (gt (index 0 v) 9) (add 1 (total (map neg v))) (index 1 v)))
    (def f Integer ((n : Integer) (v : Vec Integer) (m : Vec (Vec Integer))) {}))",
                                             body));
  CHECK(changes(emitted, pass) > 0);
  CHECK_THAT(emitted.code, Contains(shown));
}

TEST_CASE("rows of two tensors are both updated where they lie") {
  const Emitted emitted = traced(R"((def f (Tuple (Vec (Vec Float)) (Vec (Vec Float)))
    ((a : Vec (Vec Float)) (b : Vec (Vec Float)))
    (grad (lam ((x : Vec (Vec Float)) (y : Vec (Vec Float))) (sum (map2 dot x y))) (tuple a b))))");
  CHECK_THAT(emitted.code, Contains("Vec<double>& element =") && Contains("Vec<double>& element_2 ="));
}

TEST_CASE("a deep function is cut into parts") {
  std::string body = "n";
  for (int i = 0; i < 200; ++i) body = fmt::format("(add 1 (if (eq n {}) 0 {}))", i, body);
  const Emitted emitted = traced("(def f Integer (n : Integer) " + body + ")", false);
  CHECK(changes(emitted, "outline") > 1);
  CHECK_THAT(emitted.code, Contains("gnu::noinline"));
}

TEST_CASE("a jump out of two loops is a goto") {
  const Emitted emitted = traced(R"((def f Integer (v : Vec Integer)
    (neg (loop a ((i 0)) (loop b ((j 0)) (cond ((eq (index j v) i) j) ((lt j i) (b (add j 1))) (else (a (add i 1)))))))))",
                                 false);
  CHECK(changes(emitted, "jumps") == 1);
  CHECK_THAT(emitted.code, Contains("goto a;") && Contains("break;"));
}

TEST_CASE("without optimisation, the passes that correctness needs still run") {
  const std::string trace = traced("(def f Integer (n : Integer) n)", false).trace;
  for (const std::string pass : {"outline", "normalise", "builds", "ownership", "moves", "jumps"})
    CHECK_THAT(trace, Contains("pass " + pass + ":"));
  CHECK_THAT(trace, !Contains("pass sizes") && !Contains("pass hoist"));
}

TEST_CASE("short vectors are small, and a vector of them is flat unless it meets one that is not") {
  const std::string points = "(build n (lam (i : Integer) (Vec_init i n 0)))";
  const auto code = [&](const std::string& start) {
    return traced(fmt::format(R"((def f Integer ((n : Integer) (m : Vec (Vec Integer)))
      (let (p {}) (while ((t 0 (add t 1)) (q {} (reverse q))) (lt t n) (add (index 0 (index t q)) (sum (index 1 p)))))))",
                              points, start))
        .code;
  };
  CHECK_THAT(code("p"), Contains("Vec<rt::Small<Int, 3, 3>>"));
  CHECK_THAT(code("(if (gt n 5) m p)"), !Contains("Vec<rt::Small"));
}

TEST_CASE("the trace says where a copy or an allocation remains in a loop, and why") {
  const std::string trace = traced(R"((def f Integer ((v : Vec Integer) (n : Integer))
    (while ((i 0 (add i 1)) (w v (set i 0 w)) (old v w) (r v (reverse r))) (lt i n) (sum (append w old r)))))")
                                .trace;
  CHECK_THAT(trace, Contains("test.ks:2:34: a copy remains in a loop: `") &&
                        Contains("is still needed after this update"));
  CHECK_THAT(trace, Contains("test.ks:2:62: a buffer is taken from the pool in a loop"));
}

TEST_CASE("the compiler vectorises the inner loops of products and stencils") {
  const std::string body = GENERATE(
      "(sumbuild (get$2$2 (size a)) (lam (k : Integer) (mul (index (tuple i k) a) (index (tuple k j) b))))",
      "(sumbuild (get$2$2 (size a)) (lam (k : Integer) (mul (index (tuple i k) a) (index (tuple j k) b))))",
      "(if (or (eq i 0) (eq j 0)) 0.0 (add (index (tuple (sub i 1) j) b) (index (tuple i (sub j 1)) a)))");
  CAPTURE(body);
  const Scratch folder;
  const std::string source =
      emitted(job_for(fmt::format(R"((def f (Tensor 2 Float) ((a : Tensor 2 Float) (b : Tensor 2 Float))
    (build (size a) (lam ((i : Integer) (j : Integer)) {}))))",
                                  body)));
  write_text(folder.path / "f.cpp", source + "auto* kept = &ks::f;\n");
  const std::string report =
      shell("g++ -std=c++20 -O3 -fopt-info-vec-optimized -c f.cpp", folder.path).errors;
  // The loop that does the arithmetic starts on the line of its store, or on one of the few before it.
  const std::vector<std::string> lines = lines_of(source);
  bool is_vectorised = false;
  for (std::size_t line = 0; line + 3 < lines.size(); ++line) {
    const std::string loop = lines[line] + lines[line + 1] + lines[line + 2];
    is_vectorised |= report.find(fmt::format("f.cpp:{}:", line + 1)) != std::string::npos &&
                     (loop.find(") + ") != std::string::npos || loop.find("] + ") != std::string::npos);
  }
  INFO(report);
  CHECK(is_vectorised);
}

}  // namespace
}  // namespace rewrite::testing
