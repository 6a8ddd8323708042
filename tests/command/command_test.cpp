#include "command/folder.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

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

TEST_CASE("-- ends the options") {
  const Folder folder;
  write_text(folder.path / "--help", "(def f Integer (n : Integer) (mul n 2))");
  write_text(folder.path / "-r", "(rule \"-twice\" (n : Integer) (mul n 2) (shl n 1))");
  CHECK_THAT(folder("rewrite opt -- --help").output, Contains("(def f"));
  CHECK_THAT(folder("rewrite opt good.ks -- --help -r").output,
             Contains("(def half") && Contains("(shl n 1)"));
  CHECK_THAT(folder("rewrite rules -- -r").output, Contains("-twice"));
  CHECK_THAT(folder("rewrite why -- -twice -r --help").output, Contains("--help:1:"));
  CHECK(folder("rewrite run -- - <good.ks").output == "42");
}

TEST_CASE("a word in brackets is taken as it is") {
  const Folder folder;
  write_text(folder.path / "[a,b]", "(def f (Tensor 2 Integer) (x : (Tensor 2 Integer)) x)");
  CHECK(folder("rewrite run '[a,b]' --entry f --arg '[[11]]'").output == "[[11]]\n");
  CHECK(folder("rewrite run --entry f --arg='[[1 2] [3 4]]' -- '[a,b]'").output == "[[1 2] [3 4]]\n");
  CHECK_THAT(folder("rewrite opt good.ks -j '[1]'").errors, Contains("`[1]` is not a whole number"));
  CHECK_THAT(folder("rewrite '[a]'").errors, Contains("unknown command or option `[a]`"));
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
