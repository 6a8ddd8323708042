// Programs that are wide take time and memory for their size.
#include <fmt/format.h>

#include "command/folder.hpp"
#include "harness/numbered.hpp"

namespace rewrite::testing {
namespace {

// What `rewrite COMMAND in.ks` prints, under a cap that a quadratic cost would pass.
std::string output_of_wide(const std::string& command, const std::string& program) {
  const Folder folder;
  write_text(folder.path / "in.ks", program);
  const Finished finished = folder("ulimit -v 2000000 -t 20; rewrite " + command + " in.ks");
  INFO(finished.errors.substr(0, 2000));
  REQUIRE(finished.status == 0);
  return finished.output;
}

TEST_CASE("a function of very many parameters", "[capped]") {
  constexpr int count = 20'000;
  const std::string parameters = "(" + numbered(count, "(x{0} : Integer)") + ")";
  const std::string nested = numbered(count, "(add x{0} ") + "0" + std::string(count, ')');
  const std::string listed = "(sum (Vec_init " + numbered(count, "x{0} ") + "))";
  const std::string operands = numbered(count, "(mul y {0})");
  const std::string program = GENERATE_COPY(
      fmt::format("(def f Integer {} {}) (def g Integer (y : Integer) (f {}))", parameters, nested, operands),
      fmt::format("(def g Integer (y : Integer) ((lam {} {}) {}))", parameters, listed, operands));
  CHECK(output_of_wide("run --entry g --arg 1", program) == "200010000\n");
  CHECK(output_of_wide("emit", program).size() < 10 * program.size());
}

TEST_CASE("very many overloads of one name", "[capped]") {
  const std::string overload =
      GENERATE(as<std::string>(), "(def f Integer ((n : Integer) (v : Vec T{0})) {0})",
               "(def f Integer ((n : 't) (v : Vec T{0})) {0})");
  const std::string program =
      numbered(20'000, "(type T{0})" + overload + "(def g{0} Integer () (f 1 ($dummy (Vec T{0}))))\n");
  CHECK(output_of_wide("run --entry g12345", program) == "12345\n");
}

TEST_CASE("a constant table is built once, unless it is too large to keep", "[capped]") {
  const auto lookups = [](const std::string& table, int count) {
    return fmt::format(
        "(def at Integer (i : Integer) (index (mod i 2) {}))"
        "(def main Integer () (print (sumbuild {} at)))",
        table, count);
  };
  const std::string command = GENERATE("run -O0", "run");
  CHECK(output_of_wide(command, lookups("(Vec_init " + numbered(50'000, "{0} ") + ")", 1'000'000)) ==
        "1500000");
  CHECK(output_of_wide(command, lookups("(reverse (range 50000))", 1'000'000)) == "49998500000");
  CHECK(output_of_wide(command, lookups("(constVec 4200000 1)", 3)) == "3");
}

}  // namespace
}  // namespace rewrite::testing
