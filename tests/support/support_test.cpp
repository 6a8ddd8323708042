#include <thread>

#include "harness/catch.hpp"
#include "support/error.hpp"
#include "support/local_symbols.hpp"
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

// The tests themselves run on a large stack, so this one starts from a new thread's.
TEST_CASE("a large stack serves many calls, on the thread that makes them") {
  std::vector<std::string> log;
  std::thread([&] {
    LargeStack stack;
    const auto caller = std::this_thread::get_id();
    for (int call = 0; call < 2; ++call) {
      try {
        stack.run([&] { fail({}, "{} {}", count_frames(1'000'000), std::this_thread::get_id() == caller); });
      } catch (const Error& error) {
        log.emplace_back(error.what());
      }
    }
  }).join();
  CHECK(log == std::vector<std::string>(2, "1000000 true"));
}

TEST_CASE("a local symbol is the process's own, if there is one") {
  LocalSymbols locals;
  const Symbol known("known");
  CHECK(locals.get("known") == known);
  const Symbol passing = locals.get("passing by");
  CHECK(passing == locals.get(std::string("passing by")));
  CHECK(passing.text() == "passing by");
  CHECK(LocalSymbols().get("passing by") != passing);
}

}  // namespace
}  // namespace rewrite
