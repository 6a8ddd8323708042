// The command under a cap on its memory.
#include <fmt/format.h>

#include "command/folder.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

TEST_CASE("the stack leaves most of a capped address space to the heap", "[capped]") {
  const std::string cap = GENERATE("-v 1150000", "-d 1150000");
  const Folder folder;
  write_text(folder.path / "wide.ks", "(def main Integer () (print (size (constVec 30000000 1))))");
  CHECK(folder("ulimit " + cap + "; rewrite run -O0 wide.ks").output == "30000000");
}

TEST_CASE("running out of memory is an error, with any number of threads", "[capped]") {
  const Folder folder;
  std::string program;
  for (int i = 0; i < 4000; ++i)
    program += fmt::format(
        "(def f{0} Integer (v : Vec Integer) (sum (map (lam (x : Integer) (mul x {0})) v)))\n", i);
  write_text(folder.path / "many.ks", program);
  const int megabytes = GENERATE(60, 75, 90, 110, 130, 160, 200);
  const int threads = GENERATE(1, 4);
  const Finished finished =
      folder(fmt::format("ulimit -v {}000; rewrite emit many.ks -j {} -o out", megabytes, threads));
  CAPTURE(megabytes, threads, finished.errors);
  CHECK((finished.status == 0 ||
         (finished.status == 1 && Contains("error: out of memory").match(finished.errors))));
  if (megabytes == 60) CHECK(finished.status == 1);
}

TEST_CASE("nesting that a capped stack cannot hold is an error", "[capped]") {
  const Folder folder;
  const int depth = GENERATE(20'000, 50'000, 100'000, 400'000);
  std::string nested;
  for (int i = 0; i < depth; ++i) nested += "(sin ";
  write_text(folder.path / "deep.ks",
             "(def f Float (x : Float) " + nested + "x" + std::string(depth + 1, ')'));
  const Finished finished = folder("ulimit -v 300000; rewrite emit deep.ks -o out");
  CAPTURE(depth, finished.errors);
  CHECK((finished.status == 0 || (finished.status == 1 && Contains("error: out of").match(finished.errors))));
  if (depth == 400'000) CHECK(finished.status == 1);
}

}  // namespace
}  // namespace rewrite::testing
