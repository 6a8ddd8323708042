#include <fmt/format.h>

#include "harness/catch.hpp"
#include "harness/numbered.hpp"
#include "harness/process.hpp"

namespace rewrite::testing {
namespace {

TEST_CASE("large sets that are appended flatten in time and memory for their size", "[capped]") {
  constexpr int count = 320;
  const std::string wide = "(append " + numbered(count, "(when s (arm v {0}))") + ")";
  const std::string left = numbered(count, "(append ") + "(arm v 0)" + numbered(count, "(arm v {0}))");
  const std::string right = numbered(count, "(append (arm v {0}) ") + "(arm v 0)" + std::string(count, ')');
  const std::string looped = fmt::format("(flat_map (lam (k : Integer) (arm v k)) (range {}))", count);
  const std::string body = GENERATE_COPY(
      as<std::string>(), wide, left, "(when s " + right + ")", looped,
      "(append (enf a b) (when s " + looped + "))",
      "(enf a (fold (lam ((x : Felt) (y : Felt)) (add (mul x b) y)) a " + wide + "))",
      "(take 2500 " + right + ")", "(let (w " + wide + ") (map2 mul w (reverse w)))",
      fmt::format("(fold (lam ((w : Vec Felt) (k : Integer)) (append w (arm v k))) v (range {}))", count));
  const Scratch scratch;
  write_text(scratch.path / "air.ks", fmt::format(R"(
    (def arm (Vec Felt) ((v : Vec Felt) (k : Integer))
      (flat_map (lam (i : Integer) (enf (index (mod i 3) v) (mul (felt k) (index (mod (add i k) 3) v))))
                (range 8)))
    (def air (Vec Felt) ((s : Felt) (a : Felt) (b : Felt)) (let (v (Vec_init a b (mul a b))) {})))",
                                                  body));
  const std::string run = "rewrite run -O0 --entry air --arg '(felt 3)' --arg '(felt 5)' --arg '(felt -7)' ";
  const Finished flat =
      shell("ulimit -v 1500000 -t 30; rewrite opt air.ks --pipeline constraints --export air -o flat.ks && " +
                run + "flat.ks",
            scratch.path);
  CAPTURE(body.substr(0, 60), flat.errors);
  REQUIRE(flat.status == 0);
  CHECK((flat.output == shell(run + "air.ks", scratch.path).output));
}

TEST_CASE("a chain of defs that each append to the one before is copied once", "[capped]") {
  const std::string link = GENERATE("(append (set{1} v) (arm v {0}))", "(append (arm v {0}) (set{1} v))");
  const Scratch scratch;
  write_text(scratch.path / "air.ks",
             "(def arm (Vec Felt) ((v : Vec Felt) (k : Integer)) (map (lam (x : Felt) (mul (felt k) x)) v))"
             "(def set0 (Vec Felt) (v : Vec Felt) v)" +
                 numbered(1500, "(def set{0} (Vec Felt) (v : Vec Felt) " + link + ")") +
                 "(def air (Vec Felt) ((a : Felt) (b : Felt)) (set1500 (Vec_init a b)))");
  const std::string run = "rewrite run -O0 --entry air --arg '(felt 5)' --arg '(felt -7)' ";
  const Finished flat =
      shell("ulimit -v 1500000 -t 30; rewrite opt air.ks --pipeline constraints --export air -o flat.ks && " +
                run + "flat.ks",
            scratch.path);
  CAPTURE(link, flat.errors);
  REQUIRE(flat.status == 0);
  CHECK((flat.output == shell(run + "air.ks", scratch.path).output));
}

}  // namespace
}  // namespace rewrite::testing
