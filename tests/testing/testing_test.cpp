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
             Contains("a&lt;b") && Contains("tests=\"2\" failures=\"1\""));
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

TEST_CASE("the JUnit file is valid and fresh, whatever went wrong") {
  const Scratch scratch;
  const auto cases_in = [&](const std::string& file, const std::string& text) {
    write_text(scratch.path / file, text);
    CHECK(shell("rewrite test " + quote(file) + " --junit out.xml", scratch.path).status == 1);
    return shell(R"(python3 -c 'import xml.etree.ElementTree as xml
for case in xml.parse("out.xml").iter("testcase"): print(ascii(case.get("name")), case[0].tag)')",
                 scratch.path)
        .output;
  };
  CHECK(cases_in("\xff.rules", "(rule \"]]>&\\x01\xef\xbf\xbf\xc3\xa9\" (v : Vec 't) (reverse v) v)") ==
        "'rule \"]]>&??\\xe9\"' failure\n");
  CHECK(cases_in("unread.rules", "(rule \"r\" (x : Integer) (neg x)") == "'rewrite test' error\n");
}

TEST_CASE("--native compares an edef's :cpp with its :means") {
  const std::string edefs = R"ks(
    (edef norm Float (Float Float) :cpp "std::hypot($1, $2)" :include "<cmath>"
      :means (lam ((a : Float) (b : Float)) (sqrt (add (mul a a) (mul b b)))))
    (edef half Integer Integer :cpp "$1 >> 1" :means (lam (n : Integer) (div n 2)))
    (edef last 't (Vec 't) :cpp "$1[$1.size() - 1]" :means (lam (v : Vec 't) (index (sub (size v) 1) v)))
    (edef log_it Integer Integer :effect :cpp "std::puts(\"x\")" :means (lam (n : Integer) n)))ks";
  CHECK_THAT(report_on(edefs), EndsWith("0 passed, 0 failed\n"));
  CHECK_THAT(
      report_on(edefs, {.inputs = 100, .native = true}),
      Contains("edef \"norm\": tested on 100 inputs") && Contains("edef \"last\": tested on") &&
          Contains("edef \"log_it\": not checked") &&
          Contains("its :cpp differs from its :means\n  n = -1\n  :means gives 0\n  :cpp gives   -1\n") &&
          EndsWith("3 passed, 1 failed\n"));
}

TEST_CASE("--native names the input at which a :cpp crashes") {
  const std::string edef = R"ks(
    (edef same Bool Bool :cpp "$1 ? (std::abort(), true) : false" :include "<cstdlib>"
      :means (lam (b : Bool) b)))ks";
  CHECK_THAT(report_on(edef, {.inputs = 4, .native = true}), Contains("crashes") && Contains("b = true\n"));
}

TEST_CASE("--native fails a :cpp that prints or never ends") {
  const std::string statement = GENERATE("std::putchar(65);", "for (volatile bool on = true; on;) {}");
  const std::string edef = "(edef same Bool Bool :cpp \"[&] { " + statement +
                           " return $1; }()\" :include \"<cstdio>\" :means (lam (b : Bool) b))";
  CHECK_THAT(report_on(edef, {.inputs = 1, .native = true}), Contains("prints or hangs"));
}

}  // namespace
}  // namespace rewrite::testing
