#include "harness/catch.hpp"
#include "harness/process.hpp"
#include "harness/program.hpp"
#include "inspect/caption.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

std::string as_svg(const std::string& dot) {
  const Scratch scratch;
  write_text(scratch.path / "graph.dot", dot);
  const Finished finished = shell("dot -Tsvg graph.dot", scratch.path);
  INFO(finished.errors);
  CHECK(finished.status == 0);
  return finished.output;
}

TEST_CASE("regions are clusters, and a shared value is one node") {
  Job job = job_for("(def f Float ((c : Bool) (x : Float)) (let (s (sin x)) (if c s (mul s s))))");
  job.optimise = false;
  const std::string dot = text_of(graph(job));
  CHECK_THAT(dot, Contains("subgraph cluster_3 {\nlabel=\"else\""));
  CHECK(dot.find("\"sin\"") == dot.rfind("\"sin\""));
}

TEST_CASE("a program's text stays text in a graph") {
  const std::string dot = text_of(graph(job_for(R"((def a\N&amp String () "\"]; <b> &lt;"))")));
  CHECK_THAT(as_svg(dot), Contains(R"(def a\N&amp;amp)") && Contains("]; &lt;b&gt; &amp;lt;"));
}

TEST_CASE("a label of any length can be drawn") {
  std::string text;
  for (int i = 0; i < 20'000; ++i) text += "é&";
  CHECK_THAT(as_svg(text_of(graph(job_for("(def " + text + " String () \"" + text + "\")")))),
             Contains("...</text>"));
}

TEST_CASE("an e-graph says when it is cut short") {
  Job job = job_for(R"((equiv "swap" ((a : Integer) (b : Integer)) (add a b) (add b a))
      (equiv "regroup" ((a : Integer) (b : Integer) (c : Integer)) (add a (add b c)) (add (add a b) c))
      (def f Integer ((a : Integer) (b : Integer) (c : Integer) (d : Integer)) (add a (add b (add c d)))))");
  CHECK_THAT(text_of(graph(job, {.egraph = true})), Contains("15 classes") && !Contains("cut short"));
  const std::string part = text_of(graph(job, {.egraph = true, .drawn_nodes = 5}));
  CHECK_THAT(part, Contains("the drawing is cut short at 5 nodes"));
  CHECK_THAT(as_svg(part), Contains("add"));
  job.iterations = 1;
  CHECK_THAT(text_of(graph(job, {.egraph = true})), Contains("cut short by the limit on iterations"));
}

// tests/page has the rest, in a browser.
TEST_CASE("a run that traps still has its page") {
  const Result trapped = tap(job_for("(def main Integer () (print (assert false 1)))"));
  CHECK(trapped.status == Status::Trapped);
  CHECK(trapped.diagnostics.size() == 1);
  CHECK_THAT(trapped.text, Contains("test.ks:1:29: error: assertion failed"));
}

TEST_CASE("a watched run gives what the meanings of zip, append and flat_map give") {
  const std::string page = text_of(tap(job_for(R"(
    (edef input 't 't :effect :means (lam (x : 't) x))
    (def rows (Vec Integer) (n : Integer) (flat_map (lam (k : Integer) (append (range k) (range 7 9))) (range n)))
    (def main Integer () (let (n (input 3)) (print (zip (rows n) (zip (range 5 99) (drop 1 (rows n))))))))")));
  CHECK_THAT(page, Contains("<b>$zipped") && Contains("<b>$chained") && Contains("<b>$nested"));
  CHECK_THAT(page, Contains("Both runs print the same"));
}

TEST_CASE("a caption is a call in the words of its source") {
  const auto caption = [](const std::string& text) {
    Sources sources;
    const SourceFile& file = sources.add("in.ks", text);
    const auto [head, operands] = caption_at(file, file.start);
    return head + "|" + operands;
  };
  CHECK(caption("sum))") == "sum|");
  CHECK(caption("( [rev f] ; why\n  x #| ) |# \"a  )\" ) y") == "[rev f]|x, \"a  )\"");
  CHECK(caption("(fold (lam ((a : Float) (x : Float))\n  (add a\n x)) 0.0 v)") == "fold|(add a x), 0.0, v");
  CHECK(caption("(f (lambda 1) " + std::string(999, 'z') + ")") ==
        "f|(lambda 1), " + std::string(148, 'z') + "...");
}

}  // namespace
}  // namespace rewrite::testing
