#include "harness/catch.hpp"
#include "support/error.hpp"
#include "support/stack.hpp"
#include "support/symbol.hpp"
#include "syntax/render.hpp"

namespace rewrite {
namespace {

std::string render_at(std::string text, std::uint32_t offset) {
  Sources sources;
  sources.add("other.ks", "(first file)");
  const Position start = sources.add("a.ks", std::move(text)).start;
  return render({{start.offset + offset}, "wrong"}, sources);
}

std::int64_t count_frames(std::int64_t depth) { return depth == 0 ? 0 : 1 + count_frames(depth - 1); }

TEST_CASE("equal texts are one symbol") {
  CHECK(Symbol("sum") == Symbol(std::string("su") + "m"));
  CHECK(Symbol("sum") != Symbol("sun"));
  CHECK(Symbol("").text().empty());
}

TEST_CASE("the caret counts characters and keeps tabs") {
  CHECK(render_at("one\n\tλ x\n", 8) == "a.ks:2:4: error: wrong\n  \tλ x\n  \t  ^\n");
}

TEST_CASE("the whole form is marked") {
  CHECK(render_at("(f (g \")\" #| ) |# é) x)", 3) ==
        "a.ks:1:4: error: wrong\n  (f (g \")\" #| ) |# é) x)\n     ^~~~~~~~~~~~~~~~~\n");
  CHECK(render_at("(f name)", 3) == "a.ks:1:4: error: wrong\n  (f name)\n     ^~~~\n");
  CHECK(render_at("(f (g", 0) == "a.ks:1:1: error: wrong\n  (f (g\n  ^\n");
}

TEST_CASE("a form of many lines is shown by its first and last") {
  CHECK(render_at("(f\n  x) y", 0) == "a.ks:1:1: error: wrong\n  (f\n  ^~\n    x) y\n    ~~\n");
  CHECK(render_at("(f\n a\n b\n c)", 0) == "a.ks:1:1: error: wrong\n  (f\n  ^~\n  ...\n   c)\n   ~~\n");
}

TEST_CASE("a long line is shown only around the caret") {
  const std::string text = render_at(std::string(100'000, 'a') + "X" + std::string(100'000, 'b'), 100'000);
  CHECK(text.size() < 400);
  CHECK_THAT(text, Catch::Contains("a.ks:1:100001:") && Catch::Contains("aXb"));
}

TEST_CASE("only close names are suggested") {
  CHECK(suggest("summ", {"sub", "sum", "sumbuild"}) == "; did you mean `sum`?");
  CHECK(suggest("biuld", {"build", "fold"}) == "; did you mean `build`?");
  CHECK(suggest("float", {"Float", "bloat"}) == "; did you mean `Float`?");
  CHECK(suggest("x", {"y"}).empty());
  CHECK(suggest("matrix", {"max", "map"}).empty());
}

TEST_CASE("the large stack holds millions of frames, and passes exceptions on") {
  CHECK(count_frames(3'000'000) == 3'000'000);
  CHECK_THROWS_WITH(on_large_stack([] { fail({}, "inner"); }), "inner");
}

}  // namespace
}  // namespace rewrite
