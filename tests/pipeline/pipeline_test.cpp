#include "harness/catch.hpp"
#include "harness/process.hpp"
#include "harness/program.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

// Three rule files that turn `a` into `b`, `b` into `c`, and `c` into a call of a def.
struct Project {
  explicit Project(const std::string& toml) {
    write_text(scratch.path / "ab.rules", R"((rule "a.b" (x : Float) (a x) (b x)))");
    write_text(scratch.path / "bc.rules", R"((rule "b.c" (x : Float) (b x) (c x)))");
    write_text(scratch.path / "late.rules", R"((rule "c.late" (x : Float) (c x) (late x)))");
    write_text(scratch.path / "p.toml", toml);
    job.pipeline = scratch.path / "p.toml";
    job.exports = {"f"};
  }

  Scratch scratch;
  Job job = job_for(R"((edef a Float Float) (edef b Float Float) (edef c Float Float)
(def late Float (y : Float) (a y))
(def f Float (x : Float) (a x)))");
};

std::string phase(const std::string& name, const std::string& more = "") {
  return "[[phase]]\nname = \"" + name + "\"\nrules = [\"" + name + ".rules\"]\n" + more + "\n";
}

const std::string extending = "extends = 'default'\n";

TEST_CASE("phases run in their order") {
  CHECK_THAT(text_of(optimise(Project(phase("ab") + phase("bc")).job)), Contains("(c x)"));
  CHECK_THAT(text_of(optimise(Project(phase("bc") + phase("ab")).job)), Contains("(b x)"));
}

TEST_CASE("a run can stop after a phase, or leave out a rule") {
  Project project(phase("ab") + phase("bc"));
  CHECK_THAT(text_of(optimise(project.job, "ab")), Contains("(b x)"));
  CHECK_THAT(errors_of(optimise(project.job, "ba")), Contains("no phase named `ba`") && Contains("ab, bc"));
  project.job.disabled_rules = {"b.c"};
  CHECK_THAT(text_of(optimise(project.job)), Contains("(b x)"));
  project.job.disabled_rules = {"b.cc"};
  CHECK_THAT(errors_of(optimise(project.job)), Contains("did you mean `b.c`?"));
}

TEST_CASE("a phase may wait for a mode") {
  Project project(phase("ab", "when = \"fast-math\""));
  CHECK_THAT(text_of(optimise(project.job)), Contains("(a x)"));
  project.job.fast_math = true;
  CHECK_THAT(text_of(optimise(project.job)), Contains("(b x)"));
}

TEST_CASE("a def that a rule brings in catches up on the phases that it missed") {
  CHECK_THAT(text_of(optimise(Project(phase("ab") + phase("bc") + phase("late")).job)),
             Contains("(late x)") && Contains("(c y)"));
}

TEST_CASE("a job's own rules run first, and again in each phase") {
  Project project(phase("ab"));
  project.job.rules = {{project.scratch.path / "bc.rules"}};
  CHECK_THAT(text_of(optimise(project.job)), Contains("(c x)"));
  project.job.rules = {{"own.rules", R"((rule "a.neg" (x : Float) (a x) (neg x)))"}};
  CHECK_THAT(text_of(optimise(project.job)), Contains("(neg x)"));
}

TEST_CASE("costs choose among equal terms") {
  const std::string saturating = phase("ab", "strategy = \"saturate\"");
  CHECK_THAT(text_of(optimise(Project(saturating + "[cost]\na = 5\nb = 2").job)), Contains("(b x)"));
  CHECK_THAT(text_of(optimise(Project(saturating + "[cost]\na = 2\nb = 5.5").job)), Contains("(a x)"));
}

TEST_CASE("a pipeline has the costs of the one that it extends, and its own win in every phase") {
  const auto optimised = [](const std::string& own) {
    const Project project("extends = 'base'\n" + own);
    write_text(project.scratch.path / "base.toml",
               phase("ab", "strategy = 'saturate'") + "[cost]\na = 5\nb = 2");
    return text_of(optimise(project.job));
  };
  CHECK_THAT(optimised(""), Contains("(b x)"));
  CHECK_THAT(optimised("[cost]\nb = 9"), Contains("(a x)"));
  CHECK_THAT(optimised(phase("bc")), Contains("(c x)"));
}

TEST_CASE("a circle of extends is shown whole, and a missing file is waited for") {
  const Project project("extends = 'q.toml'");
  const std::filesystem::path other = project.scratch.path / "q.toml";
  CHECK(optimise(project.job).missing_files == std::vector<std::string>{other});
  write_text(other, "extends = 'p.toml'");
  CHECK_THAT(errors_of(optimise(project.job)),
             Contains("q.toml:1:11: error") && Contains("p.toml -> " + other.string() + " -> "));
}

TEST_CASE("what is not legal after a phase is an error at its position") {
  CHECK(optimise(Project(phase("ab", "legal = [\"b\"]")).job));
  CHECK_THAT(errors_of(optimise(Project(phase("bc", "legal = [\"b\"]")).job)),
             Contains("test.ks:3:26: error: `a` is not legal after the phase `bc`"));
}

TEST_CASE("a pipeline reads the same with a byte-order mark and CRLF") {
  const Project project("\xEF\xBB\xBF# größe\r\n[[phase]]\r\n\tname = \"é\"\r\nrules = \"ab.rules\"");
  CHECK_THAT(text_of(optimise(project.job, "é")), Contains("(b x)"));
}

TEST_CASE("each mistake in a pipeline is named at its position") {
  const auto [toml, wanted] = GENERATE(table<std::string, std::string>({
      {phase("ab", "stratgy = 1"), "4:1: error: unknown key `stratgy`; did you mean `strategy`?"},
      {phase("ab", "strategy = \"egraph\""), "4:12: error: unknown strategy `egraph`"},
      {phase("ab", "when = [\"never\"]"), "4:9: error: unknown mode `never`"},
      {phase("ab", "limits = { nodes = \"many\" }"), "4:20: error: `nodes` must be an integer"},
      {phase("ab", "limits = { nodes = -1 }"), "4:20: error: `nodes` must not be negative"},
      {phase("ab", "legal = [1]"), "4:10: error: `legal` must be a list of strings"},
      {phase("ab") + phase("ab"), "6:8: error: there is already a phase named `ab`"},
      {phase("abb"), "3:10: error: there is no rule file abb.rules"},
      {"[[phase]]", "1:1: error: this phase has no `name`"},
      {"[[phase]]\nname = ''", "2:8: error: the `name` of a phase must not be empty"},
      {"", "1:1: error: the pipeline is empty"},
      {"[phase]", "1:1: error: each phase must be a table, written [[phase]]"},
      {"[cost]\nmul = -1", "2:7: error: a cost must be"},
      {"[[phase]]\nname = \u201Ca\u201D", "2:8: error: this line has a curly quote"},
      {"# caf\xE9", "1:6: error: the file is not UTF-8"},
      {"extends = 1", "1:11: error: `extends` must be a string"},
      {"extends = 'defualt'", "1:11: error: there is no pipeline `defualt` beside this file"},
      {"extends = 'none.toml'", "1:11: error: there is no pipeline `none.toml`"},
      {"extends = ''", "1:11: error: there is no pipeline ``"},
      {"extends = './p.toml'", "1:11: error: `extends` leads round in a circle"},
      {phase("ab", "extends = 'default'"), "4:1: error: `extends` must stand at the top"},
      {"[cost]\nextends = 'default'", "2:1: error: `extends` must stand at the top"},
      {extending + phase("ab", "after = 'fuze'"),
       "5:9: error: there is no phase named `fuze`; did you mean `fuse`?"},
      {phase("ab", "before = 'lower'"), "4:10: error: there is no phase named `lower`"},
      {extending + phase("ab", "before = 'fuse'\nafter = 'fuse'"),
       "6:9: error: a phase takes `before` or `after`"},
      {extending + phase("ab", "after = 'ab'"), "5:9: error: the phase `ab` has no place"},
      {phase("ab", "after = 'bc'") + phase("bc", "before = 'ab'"),
       "8:10: error: the phase `bc` has no place"},
      {extending + "[[phase]]\nname = 'fuse'\nafter = 'tidy'",
       "4:9: error: there is already a phase named `fuse`"},
      {"[[phase]\n", "1:9: error: invalid TOML"},
  }));
  CHECK_THAT(errors_of(optimise(Project(toml).job)), Contains("p.toml:" + wanted));
}

}  // namespace
}  // namespace rewrite::testing
