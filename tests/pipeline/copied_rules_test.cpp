// The library has no privilege: a copy of any of its files, under other rule names, is a user's rule file.

#include <regex>

#include "harness/catch.hpp"
#include "harness/process.hpp"

namespace rewrite::testing {
namespace {

namespace fs = std::filesystem;

std::string with_rules_renamed(std::string text) {
  const std::regex declaration(R"re(\((?:rule|equiv) ("[^"]+"))re");
  const std::string original = text;
  for (std::sregex_iterator each(original.begin(), original.end(), declaration), end; each != end; ++each) {
    const std::string name = each->str(1);
    for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + name.size()))
      text.insert(at + 1, "my.");
  }
  return text;
}

TEST_CASE("a copy of a shipped rule file passes its tests and works through --rules", "[capped]") {
  const Scratch scratch;
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(source_directory() / "rules")) {
    if (entry.path().extension() != ".rules") continue;
    names.push_back(entry.path().filename());
    write_text(scratch.path / names.back(), with_rules_renamed(read_text(entry.path())));
  }
  write_text(scratch.path / "program.ks", R"(
    (edef hide 't 't :effect :means (lam (x : 't) x))
    (def scale Float ((x : Float) (twice : Bool)) (add (if twice (mul x 2.0) x) (if twice 1.0 0.0)))
    (def main Integer ()
      (let ((n (hide 9)) (v (filter (lam (x : Float) (gt x 1.0)) (build n (lam (i : Integer) (to_float i))))))
        (print (scale (sum v) (gt n 3)) " " (size (zip v (range 4))) " "
               (loop go ((i 0) (step 2) (junk 1.0)) (if (lt i n) (go (add i step) step (exp junk)) i))))))");

  REQUIRE(names.size() > 30);
  for (const std::string& name : names) {
    const Finished tested = shell("ulimit -v 4000000; rewrite test --inputs 6 " + name, scratch.path);
    const Finished used = shell("ulimit -v 4000000; rewrite run program.ks --rules " + name, scratch.path);
    CAPTURE(name, tested.output, tested.errors, used.errors);
    CHECK(tested.status == 0);
    CHECK(used.output == "71 4 10");
  }
}

}  // namespace
}  // namespace rewrite::testing
