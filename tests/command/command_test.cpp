#include "harness/catch.hpp"
#include "harness/process.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

struct Folder : Scratch {
  Folder() {
    write_text(path / "good.ks",
               "(def main Integer () (print 42))\n(def half Float (x : Float) (div x 2.0))");
    write_text(path / "bad.ks", "(def main Integer () 1.0)");
    write_text(path / "trap.ks", "(def main Integer () (print (assert false 1)))");
  }
  Finished operator()(const std::string& command) const { return shell(command, path); }
};

TEST_CASE("the exit status tells the outcomes apart") {
  const auto [arguments, status] = GENERATE(table<std::string, int>({
      {"--help", 0},
      {"--version", 0},
      {"opt --help", 0},
      {"check good.ks", 0},
      {"check bad.ks", 1},
      {"check missing.ks", 1},
      {"check .", 1},
      {"opt good.ks --pipeline none", 1},
      {"opt good.ks --rules-dir none", 1},
      {"opt good.ks -o none/out.ks", 1},
      {"opt good.ks >/dev/full", 1},
      {"", 2},
      {"optimize good.ks", 2},
      {"opt", 2},
      {"opt good.ks --args flat", 2},
      {"opt good.ks --float 16", 2},
      {"run good.ks --arg 1", 2},
      {"saturate good.ks --nodes -1", 2},
      {"run trap.ks", 3},
  }));
  CAPTURE(arguments);
  const Finished finished = Folder()("rewrite " + arguments);
  CHECK(finished.status == status);
  CHECK((finished.errors.find("error: ") == std::string::npos) == (status == 0));
}

TEST_CASE("a program may come from standard input, and arguments from files") {
  const Folder folder;
  CHECK(folder("rewrite run - <good.ks").output == "42");
  CHECK(folder("rewrite run good.ks --entry half --arg -3.0").output == "-1.5\n");
  CHECK(folder("echo 5.0 >'an arg' && rewrite run good.ks --entry half --arg '@an arg'").output == "2.5\n");
}

TEST_CASE("a failed run leaves the output file as it was") {
  const Folder folder;
  const std::string command = GENERATE("opt bad.ks", "emit bad.ks", "run trap.ks");
  CHECK(folder("echo before >out; rewrite " + command + " -o out").status != 0);
  CHECK(folder("cat out; ls -A").output == "before\nbad.ks\ngood.ks\nout\ntrap.ks\n");
}

TEST_CASE("an output file keeps its mode, and a link to it stays a link") {
  CHECK(Folder()("touch out && chmod 640 out && ln -s out link && rewrite run good.ks -o link && "
                 "stat -c '%a %F' out link && cat out")
            .output == "640 regular file\n777 symbolic link\n42");
}

TEST_CASE("an input is never written over") {
  const Folder folder;
  const std::string before = read_text(folder.path / "good.ks");
  CHECK_THAT(folder("rewrite opt good.ks -o ./good.ks").errors, Contains("is an input"));
  CHECK(read_text(folder.path / "good.ks") == before);
}

TEST_CASE("a limit's error names the option that raises it") {
  const Folder folder;
  write_text(folder.path / "deep.ks", "(def f Integer () " + std::string(200, '(') + std::string(201, ')'));
  write_text(folder.path / "large.ks", std::string(2'000'000, ' '));
  CHECK_THAT(folder("rewrite check deep.ks --max-nesting 100").errors, Contains("--max-nesting"));
  CHECK_THAT(folder("rewrite check large.ks --max-file-size 1000000").errors, Contains("--max-file-size"));
}

}  // namespace
}  // namespace rewrite::testing
