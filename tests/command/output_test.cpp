// What becomes of the files that a command writes.
#include "command/folder.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

const std::string untouched = "before\nbad.ks\ngood.ks\nout\ntrap.ks\n";

TEST_CASE("a failed run leaves the output file as it was, and no other behind") {
  const auto [command, status] = GENERATE(table<std::string, int>({
      {"rewrite opt bad.ks -o out", 1},
      {"rewrite emit bad.ks -o out", 1},
      {"rewrite run trap.ks -o out", 3},
      {"rewrite emit good.ks -o out --depfile none/d", 1},
      {"rewrite emit good.ks -o out --depfile .", 1},
      {"rewrite emit good.ks -o out --depfile d --stats /dev/full", 1},
      {"rewrite emit good.ks -o none/h --stats out", 1},
      {"rewrite opt good.ks -o out --stats ./out", 2},
      {"rewrite emit good.ks -o h --depfile out --stats out", 2},
      {"rewrite emit good.ks -o new --depfile $PWD/new", 2},
      {"rewrite opt good.ks --stats out >>out", 2},
      {"ulimit -f 1; rewrite emit good.ks -o out", 1},
  }));
  CAPTURE(command);
  const Folder folder;
  const Finished finished = folder("echo before >out; " + command);
  CHECK(finished.status == status);
  CHECK_THAT(finished.errors, Contains("error: "));
  CHECK(folder("cat out; ls -A").output == untouched);
}

TEST_CASE("a program whose output cannot be written fails") {
  const Folder folder;
  write_text(folder.path / "good.ks",
             "(def main Integer () (while ((i 0 (add i 1)) (n 0 (print i \" bottles\"))) (lt i 400000) n))");
  const std::string command = GENERATE("ulimit -f 2000; rewrite run good.ks -o out",
                                       "ulimit -f 2000; rewrite run --native good.ks -o out",
                                       "rewrite run --native good.ks >/dev/full");
  CAPTURE(command);
  const Finished finished = folder("echo before >out; " + command);
  CHECK(finished.status == 1);
  CHECK_THAT(finished.errors, Contains("cannot write"));
  CHECK(folder("cat out; ls -A").output == untouched);
}

TEST_CASE("run --native learns how its children ended, even where SIGCHLD is ignored") {
  const Folder folder;
  CHECK(folder("env --ignore-signal=CHLD rewrite run --native trap.ks").status == 3);
  CHECK(folder("env --ignore-signal=CHLD CXX=false rewrite run --native good.ks").status == 1);
}

TEST_CASE("an output file keeps its mode, and a link to it stays a link") {
  const Folder folder;
  CHECK(folder("touch out && chmod 640 out && ln -s out link && rewrite run good.ks -o link && "
               "stat -c '%a %F' out link && cat out")
            .output == "640 regular file\n777 symbolic link\n42");
  CHECK(
      folder("mkdir sub && ln -s new sub/dangling && ln -s sub/dangling far && rewrite run good.ks -o far && "
             "readlink far sub/dangling && cat sub/new")
          .output == "sub/dangling\nnew\n42");
  CHECK(folder("ln -s circle circle && rewrite run good.ks -o circle").status == 1);
}

TEST_CASE("an open descriptor is written to, not replaced") {
  const std::string name = GENERATE("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/3 3>&1");
  CAPTURE(name);
  const Folder folder;
  CHECK(folder("{ echo a; rewrite run good.ks -o " + name + "; echo b; } >log; cat log").output ==
        "a\n42b\n");
  CHECK(folder("rewrite run good.ks -o " + name + " | cat").output == "42");
}

TEST_CASE("several outputs may go to one stream") {
  CHECK_THAT(Folder()("rewrite run good.ks -o /dev/stdout --stats -").output, Catch::StartsWith("42{"));
}

TEST_CASE("an input is never written over, even one that was refused") {
  const Folder folder;
  write_text(folder.path / "large.ks", std::string(2'000'000, ' '));
  CHECK_THAT(folder("rewrite opt large.ks -o ./large.ks").errors, Contains("is an input"));
  CHECK_THAT(folder("rewrite opt large.ks --max-file-size 1000000 --stats large.ks").errors,
             Contains("is an input"));
  CHECK(std::filesystem::file_size(folder.path / "large.ks") == 2'000'000);
}

TEST_CASE("an input is never written over when the run fails before it is read") {
  const Folder folder;
  write_text(folder.path / "broken.ks", "(def");
  write_text(folder.path / "kept", "1");
  for (const std::string command :
       {"run broken.ks --entry f --arg @kept", "run good.ks --entry f --arg '(' --arg @kept",
        "opt broken.ks --pipeline ./kept", "opt kept --rules-dir absent"}) {
    CAPTURE(command);
    CHECK(folder("rewrite " + command + " --stats kept").status == 1);
    CHECK(std::filesystem::file_size(folder.path / "kept") == 1);
  }
}

}  // namespace
}  // namespace rewrite::testing
