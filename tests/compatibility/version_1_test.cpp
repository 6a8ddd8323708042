// What users of version 1 wrote keeps working. The files in version-1/ are never edited.
#include "harness/catch.hpp"
#include "harness/process.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

const std::filesystem::path folder = source_directory() / "tests/compatibility/version-1";

std::string output_of(const std::string& command) {
  const Scratch scratch;
  const Finished finished = shell("out=" + quote(scratch.path) + "; " + command, folder);
  INFO(command << "\n" << finished.output << finished.errors);
  CHECK(finished.status == 0);
  return finished.output;
}

TEST_CASE("programs of version 1, and what its `opt` wrote, print what they did") {
  const std::string arguments =
      GENERATE("program.ks", "program.ks -O0", "program.ks --native", "program.ks --rules own.rules",
               "program.ks --pipeline phases.toml", "program.ks --pipeline phases.toml --native",
               "optimised.ks", "lowered.ks", "lowered.ks -O0");
  CHECK(output_of("rewrite run " + arguments) == read_text(folder / "program.out"));
}

TEST_CASE("a program keeps the names that the library has gained since") {
  const std::string options = GENERATE("-O0", "", "--native");
  CHECK(output_of("rewrite run names.ks " + options) == "3 [[1, 1]] 1 mine 2 5 8\n3 3 6 2\n5 6 1 4\n");
}

TEST_CASE("so does an `edef` that it defines in C++") {
  CHECK(output_of("rewrite emit external.ks -o $out/external.hpp && g++ -std=c++20 -I $out external.cpp "
                  "-o $out/main && $out/main") == "11\n");
}

TEST_CASE("a rule file of version 1 is read whole") {
  CHECK_THAT(output_of("rewrite test own.rules"), Contains("12 passed, 0 failed"));
}

TEST_CASE("pipelines of version 1 do what they did") {
  CHECK_THAT(output_of("rewrite opt small.ks --pipeline small.toml"), Contains("(shl (add w h) 1)"));
  CHECK(output_of("rewrite opt circuit.ks --pipeline circuit.toml | rewrite run - -O0 --entry step "
                  "--arg '(felt 3)' --arg '(felt 5)' --arg '(felt 7)'") ==
        "(Vec_init (felt -54) (felt -60))\n");
}

TEST_CASE("C++ that was written against a header of version 1 compiles, and does what it did") {
  const std::string compiler = GENERATE("g++", "clang++-19");
  CHECK(output_of("rewrite emit interface.ks --namespace shop -o $out/interface.hpp && " + compiler +
                  " -std=c++20 -Wall -Wextra -Werror -I $out interface.cpp -o $out/main && $out/main") ==
        read_text(folder / "interface.out"));
}

}  // namespace
}  // namespace rewrite::testing
