#include "syntax/reader.hpp"

#include "harness/catch.hpp"
#include "support/error.hpp"
#include "support/utf8.hpp"
#include "syntax/literal.hpp"

namespace rewrite {
namespace {

// The forms printed again, or the problems as "line:column: message".
std::string reread(std::string text, const Limits& limits = {}) {
  Sources sources;
  Arena arena;
  std::string result;
  try {
    for (const Form& form : read_forms(sources.add("", std::move(text)), limits, arena)) {
      result += (result.empty() ? "" : " ") + to_string(form);
    }
  } catch (const Error& error) {
    for (const Problem& problem : error.problems) {
      result += sources.describe(problem.position).substr(1) + ": " + problem.message + "\n";
    }
  }
  return result;
}

TEST_CASE("forms read back") {
  const std::string text =
      GENERATE("(def [rev [f (Vec Float)]] 't (x : 't) ...)", "get$1$2 ~> - -x a|b \\ größe 变量 x₁",
               "0 -7 9223372036854775807 -9223372036854775808", "1.0 -0.0 0.1 1e-07 5e-324 $inf -$inf $nan",
               R"("a\n\t\"\\\x01 ; é #|" "")");
  CHECK(reread(text) == text);
}

TEST_CASE("numbers have several spellings") {
  CHECK(reread("+1 1e3 1E+2 .5 2.") == "1 1000.0 100.0 0.5 2.0");
  CHECK(reread("0x10 0XfF -0x1e 0o17 -0x8000000000000000") == "16 255 -30 15 -9223372036854775808");
}

TEST_CASE("strings take Haskell's escapes") {
  CHECK(reread(R"("\65\x42\o103\x414\x9z")") == R"("ABCA4\tz")");
  CHECK(reread(R"("\955\xe9\128512\1\&2")") == R"("λé😀\x012")");
  CHECK(reread(R"("\SOH\SO\&H\NUL\SP\DEL\ESC")") == R"("\x01\x0eH\x00 \x7f\x1b")");
  CHECK(reread(R"("\^@\^A\^\" "\a\b\f\v\'")") == R"("\x00\x01\x1c" "\x07\x08\x0c\x0b'")");
  CHECK(reread("\"a\\ \n\t\\b\\ \\\" c") == R"("ab" c)");
}

TEST_CASE("every character in a printed string reads back") {
  std::string text;
  for (char32_t code = 0; code < 0x300; ++code) {
    append_character(text, code);
    text += "1a";
  }
  Sources sources;
  Arena arena;
  CHECK(read_forms(sources.add("", string_literal(text)), {}, arena)[0].text == text);
}

TEST_CASE("each unclosed declaration is reported, and no other") {
  CHECK(reread("(a (b\n(c)\n(d\n(e)") ==
        "1:1: unclosed `(`: the file ends before its `)`\n3:1: unclosed `(`: the file ends before its `)`\n");
}

TEST_CASE("comments nest") { CHECK(reread("a ; b (\n#| c #| \" |# ) |# d;e") == "a d"); }

TEST_CASE("a byte-order mark, CRLF and tabs change nothing") {
  CHECK(reread("\xEF\xBB\xBF(a\t; c\r\n\"x\r\ny\")") == R"((a "x\ny"))");
}

TEST_CASE("each mistake is named at its position") {
  const auto [text, wanted] = GENERATE(table<std::string, std::string>({
      {"(a\n (b)", "1:1: unclosed `(`"},
      {"(a))", "1:4: unmatched `)`"},
      {"(a]", "1:3: mismatched `]`"},
      {"a \"b", "1:3: unclosed string"},
      {"\"b\u201D", "1:1: unclosed string: it ends in a curly quote"},
      {"#| #| |#", "1:1: unclosed comment"},
      {"é 18446744073709551616", "1:3: the literal 18446744073709551616 is out of range"},
      {"-0x8000000000000001", "1:1: the literal -0x8000000000000001 is out of range"},
      {"0x", "1:1: `0x` is not a number"},
      {R"("\55296")", "1:2: unknown escape"},
      {R"("\1114112")", "1:2: unknown escape"},
      {R"("a\ b")", "1:3: unknown escape"},
      {"(a \"b)\n(c \"d\")", "1:4: unclosed string"},
      {"1e999", "1:1: the literal 1e999 is out of range"},
      {"12ab", "1:1: `12ab` is not a number"},
      {R"("\q")", "1:2: unknown escape"},
      {"(a \u201Cb\u201D)", "1:4: U+201C is a curly quote"},
      {"a\u00A0b", "1:2: U+00A0 is a no-break space"},
      {"{", "1:1: unexpected character `{`"},
      {"\n; caf\xE9\n", "2:6: the file is not UTF-8"},
      {std::string("a\0", 2), "1:2: the file is not UTF-8"},
  }));
  CHECK_THAT(reread(text), Catch::StartsWith(wanted));
}

TEST_CASE("nesting is bounded only by its limit") {
  const std::string deep = std::string(200'000, '(') + std::string(200'000, ')');
  CHECK((reread(deep) == deep));
  CHECK_THAT(reread("((()))", {.nesting = 2}), Catch::StartsWith("1:3:") && Catch::Contains("--max-nesting"));
}

TEST_CASE("a 32-bit float prints in its own shortest form") { CHECK(float_literal(0.1F, true) == "0.1"); }

}  // namespace
}  // namespace rewrite
