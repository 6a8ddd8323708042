// The command under the real Make, Ninja and CMake, and under --watch.
#include <fmt/format.h>

#include "command/folder.hpp"

namespace rewrite::testing {
namespace {

using Catch::Contains;

TEST_CASE("a depfile makes Make and Ninja run the command again exactly when they must") {
  const std::string tool = GENERATE("make", "ninja");
  const std::string import = GENERATE("part.ks", "a b#c$d:e.ks");
  CAPTURE(tool, import);
  const Folder folder;
  const std::string command = "rewrite emit top.ks -o top.hpp --depfile top.d";
  write_text(folder.path / "Makefile", "top.hpp:\n\t" + command + "\n-include top.d\n");
  write_text(folder.path / "build.ninja",
             "rule emit\n  command = " + command + "\n  depfile = top.d\nbuild top.hpp: emit\n");
  write_text(folder.path / "top.ks", "(import \"" + import + "\")");
  write_text(folder.path / import, "(def f Integer () 1)");
  const auto runs_after = [&](const std::string& change) {
    const Finished finished = folder("sleep 0.02; " + change + " && " + tool);
    INFO(finished.output << finished.errors);
    REQUIRE(finished.status == 0);
    return finished.output.find(command) != std::string::npos;
  };
  CHECK(runs_after("true"));
  CHECK_FALSE(runs_after("true"));
  CHECK(runs_after("touch " + quote(import)));
  CHECK_FALSE(runs_after("touch good.ks"));
  CHECK(runs_after("rm " + quote(import) + " && cp good.ks top.ks"));
  CHECK_FALSE(runs_after("true"));
}

TEST_CASE("rewrite_add_library takes files that the build makes") {
  const std::string generator = GENERATE("Ninja", "Unix Makefiles");
  const Folder folder;
  write_text(folder.path / "made.in", "(import \"imported.ks\")");
  write_text(folder.path / "imported.in", "(def early Integer () 1)");
  write_text(folder.path / "CMakeLists.txt",
             fmt::format(R"(cmake_minimum_required(VERSION 3.22)
               project(made NONE)
               add_executable(rewrite::command IMPORTED)
               set_target_properties(rewrite::command PROPERTIES IMPORTED_LOCATION "{}/rewrite")
               include("{}/tools/cmake/rewrite_add_library.cmake")
               foreach(name IN ITEMS made imported)
                 set(from ${{CMAKE_SOURCE_DIR}}/${{name}}.in)
                 add_custom_command(OUTPUT ${{name}}.ks COMMAND cp ${{from}} ${{name}}.ks DEPENDS ${{from}})
               endforeach()
               rewrite_add_library(both SOURCES made.ks good.ks DEPENDS imported.ks))",
                         build_directory().string(), source_directory().string()));
  const auto header_after = [&](const std::string& change) {
    const Finished finished = folder(change + " && cmake --build b");
    INFO(finished.output << finished.errors);
    REQUIRE(finished.status == 0);
    return read_text(folder.path / "b/both.generated/both.hpp");
  };
  CHECK_THAT(header_after("cmake -B b -G " + quote(generator)), Contains("early(") && Contains("half("));
  CHECK_THAT(folder("cmake --build b").output, !Contains("Generating"));
  CHECK_THAT(header_after("sed -i s/early/later/ imported.in"), Contains("later("));
}

TEST_CASE("--watch sees an import go and come back, and is not woken by its own report") {
  const Folder folder;
  write_text(folder.path / "rules/top.rules", "(import \"../part.rules\")");
  const Finished finished = folder(R"(
    touch log
    rewrite test rules --watch --junit rules/report.xml >>log 2>&1 &
    trap "kill $!" EXIT
    await() {
      for _ in $(seq 600); do (($(grep -c Waiting log) >= $1)) && return; sleep 0.1; done
      exit 1
    }
    echo '(rule "r" (b : Bool) (not (not b)) b)' >away
    await 1; mv away part.rules
    await 2; mv part.rules away
    await 3; mv away part.rules
    await 4; sleep 0.5
    grep -c Waiting log; grep -B1 Waiting log | tail -2)");
  CHECK_THAT(finished.output, Catch::StartsWith("4\n") && Contains("1 passed"));
}

}  // namespace
}  // namespace rewrite::testing
