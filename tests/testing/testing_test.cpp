#include "harness/catch.hpp"
#include "harness/process.hpp"
#include "harness/report.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;
using Catch::EndsWith;

TEST_CASE("a test passes or fails as its terms say") {
  const std::string rules = R"(
    (rule "thrice" (x : Integer) (mul 3 x) (add x (add x x)))
    (equiv "swap" ((a : Bool) (b : Bool)) (or a b) (or b a)))";
  const auto [rest, verdict] = GENERATE(table<std::string, std::string>({
      {"(mul 3 (neg n)) (add (neg n) (add (neg n) (neg n)))", ""},
      {"(mul 3 (neg n)) (let (m (neg n)) (add m (add m m))) :exact", ""},
      {"(mul 3 (neg n)) (add (neg n) (add (neg n) (neg n))) :exact", "not the expected term"},
      {"(mul 3 n) (mul 3 n)", "- (mul 3 n)\n  + (add n (add n n))"},
      {"(mul 4 n) (mul 4 n)", "no rule fired"},
      {"(mul 4 n) unchanged", ""},
      {"(mul 3 n) unchanged", "a rule fired"},
      {"(mul 3 n) unchanged :rules (\"swap\")", ""},
      {"(mul 3 n) n :rules (\"trice\")", "did you mean `thrice`"},
      {"(mul 3 m) n", "unknown variable `m`"},
      {"(or c (lt n 0)) (or (lt n 0) c)", ""},
      {"(or c (lt n 0)) (or (lt n 1) c)", "not the expected term"},
      {"(let (v n) v) n :exact :rules (\"let.rules\")", ""},
  }));
  const std::string report = report_on(rules + "(test \"it\" ((n : Integer) (c : Bool)) " + rest + ")");
  CHECK_THAT(report, Contains(verdict) &&
                         EndsWith(verdict.empty() ? "3 passed, 0 failed\n" : "2 passed, 1 failed\n"));
}

TEST_CASE("the command filters, writes JUnit and watches") {
  const Scratch scratch;
  write_text(
      scratch.path / "a.rules",
      "(rule \"a<b\" (v : Vec 't) (reverse v) v) (rule \"fine\" (v : Vec 't) (reverse (reverse v)) v)");
  CHECK_THAT(shell("rewrite test . --filter fine", scratch.path).output, EndsWith("1 passed, 0 failed\n"));
  CHECK(shell("rewrite test a.rules --junit out.xml", scratch.path).status == 1);
  CHECK_THAT(read_text(scratch.path / "out.xml"),
             Contains("a&#60;b") && Contains("tests=\"2\" failures=\"1\""));
  CHECK_THAT(shell("rewrite test a.rules --junit a.rules", scratch.path).errors, Contains("is an input"));
  CHECK_THAT(shell("mkdir empty && rewrite test empty", scratch.path).errors,
             Contains("there is no .rules or .ks file in empty"));
  const std::string watch = R"(
    coproc { exec timeout 120 rewrite test a.rules --watch 2>&1; }
    await() { while read -r line <&"${COPROC[0]}"; do [[ $line == "$1"* ]] && return; done; false; }
    await Waiting && : > a.rules && await '0 passed, 0 failed' && echo again
    kill "$COPROC_PID")";
  CHECK(shell(watch, scratch.path).output == "again\n");
}

}  // namespace
}  // namespace rewrite::testing
