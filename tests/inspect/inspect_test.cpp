#include <unistd.h>

#include "harness/catch.hpp"
#include "harness/process.hpp"
#include "harness/program.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

const std::string pipeline = R"(
(edef hidden Integer Integer :effect :means (lam (x : Integer) x))
(def main Integer ()
  (print (~> (range (hidden 9))
             (map (lam (x : Integer) (mul x 7)))
             (tap "</script><img src=x>")
             (filter (lam (x : Integer) (gt x 40)))
             sum))))";

std::string as_svg(const std::string& dot) {
  const Scratch scratch;
  write_text(scratch.path / "graph.dot", dot);
  const Finished finished = shell("dot -Tsvg graph.dot", scratch.path);
  INFO(finished.errors);
  CHECK(finished.status == 0);
  return finished.output;
}

// The page's elements once Chromium has loaded it and run `script`.
std::string in_browser(const std::string& page, const std::string& script) {
  const Scratch scratch;
  write_text(scratch.path / "page.html", page + "<script>" + script + "</script>");
  const Finished finished = shell(
      std::string("chromium --headless --disable-gpu --no-first-run --disable-background-networking "
                  "--disable-component-update --disable-sync --user-data-dir=profile --dump-dom page.html") +
          (geteuid() == 0 ? " --no-sandbox" : ""),
      scratch.path);
  INFO(finished.errors);
  REQUIRE(finished.status == 0);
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

TEST_CASE("the page shows the values at each tap and each fused stage") {
  const std::string page = text_of(tap(job_for(pipeline)));
  const std::string optimised = page.substr(page.find("id=\"optimised\""));
  CHECK_THAT(page, Contains("probe tap") && Contains("0, 7, 14, 21, 28, 35, ..."));
  CHECK_THAT(optimised, Contains("flow fused") && Contains("3 values") && Contains("42, 49, 56") &&
                            !Contains("probe tap"));
  CHECK_THAT(page, !Contains("<img") && !Contains("http:") && !Contains("https:"));
}

TEST_CASE("a run that traps, or goes on too long, still has its page") {
  const Result trapped = tap(job_for("(def main Integer () (print (assert false 1)))"));
  CHECK(trapped.status == Status::Trapped);
  CHECK_THAT(trapped.text, Contains("Trapped at test.ks:1:29"));
  CHECK_THAT(text_of(tap(job_for(pipeline), {.run_steps = 5})), Contains("cut short"));
}

TEST_CASE("in a browser, the page steps through the phases and finds a probe's line") {
  const std::string elements = in_browser(text_of(tap(job_for(pipeline))), R"(
      [...document.querySelectorAll("nav button")].find(button => button.textContent === "fuse").click();
      document.querySelector(".probe.tap").dispatchEvent(new Event("mouseenter"));
      const visible = [...document.querySelectorAll(".phase")].filter(phase => phase.offsetHeight > 0);
      document.title = [visible.length, visible[0].innerText.includes("(stream"), visible[0].querySelector("td") !== null,
                        document.querySelector(".lit").innerText.includes("(tap"), document.images.length].join();)");
  CHECK_THAT(elements, Contains("<title>1,true,true,true,0</title>"));
}

}  // namespace
}  // namespace rewrite::testing
