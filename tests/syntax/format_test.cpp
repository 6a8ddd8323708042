#include "syntax/format.hpp"

#include <algorithm>
#include <array>
#include <random>

#include "harness/catch.hpp"
#include "harness/numbered.hpp"
#include "syntax/reader.hpp"

namespace rewrite::testing {
namespace {

std::string formatted(std::string text) {
  Sources sources;
  return format_source(sources.add("", std::move(text)), {});
}

std::vector<std::string> tokens_of(std::string_view text) {
  std::vector<std::string> tokens;
  while (const std::size_t size = token_size(text)) {
    if (text[0] != ' ' && text[0] != '\n') tokens.emplace_back(text.substr(0, size));
    text.remove_prefix(size);
  }
  return tokens;
}

// One of each shape, as it is to be written.
constexpr auto layouts = std::to_array<std::string_view>({
    R"((rule "mul.two" (x : Float) (mul x 2.0) (add x x) :fast-math))",
    R"((def [rev [f Float]] (Tuple) ((cond : Bool) (loop : Vec T)) (f 0xFF +1 1.0E3 .5 "\x41\&1" () [])))",
    R"((forall (Any 't 's)
  (rule "let.once" ((x : 't) (b : Lam 't 's))
    (let (v x) (b v))
    (b x)
    :early :effects
    :when (and ($linear b)
               ($pure x)
               (not ($overwrites b x))
               (not ($delays b x))
               (lte ($count the_first_ones ... the_last_ones ...) 200)))))",
    R"((test "an assert stays out of a branch" ((c : Bool) (a : Integer))
  (let (v (neg (assert c a))) (if (gt a 0) v 1)) unchanged))",
    R"((edef reverse (Vec 't) (Vec 't) :gives-way
  :means (lam (vector : Vec 't)
    (build (size vector) (lam (position : Integer) (index (sub (sub (size vector) 1) position) vector))))))",
    R"((def times (Vec Float) ((v : Vec Float) (m : Tensor 2 Float))
  (build (get$2$2 (size m)) (lam (j : Integer)
    (sumbuild (size v) (lam (i : Integer) (mul (index i v) (index (tuple i j) m))))))))",
    R"((def halves Float ((v : Vec Float) (lo : Integer) (hi : Integer))
  (if (eq (sub hi lo) 1)
      (index lo v)
      (let ((middle (div (add lo hi) 2))
            ((left right) (tuple (halves v lo middle) (halves v middle hi))))
        (mul left right)))))",
    R"((transformer take 't (n : Integer) (x : 't)
  (state (left n))
  (cond ((gt left 1) (yield x (sub left 1)))
        (else (done)))))",
    R"((def chain Float (x : Float)
  (let (first_of_them (sin x))
  (let (second_of_them (cos first_of_them))
  (let (third_of_them (exp second_of_them))
    (add first_of_them third_of_them))))))",
    R"((def turn (Tensor 2 Float) (angle : Float)
  (mul [[(cos angle) (neg (sin angle)) 0.0]
        [(sin angle) (cos angle) 0.0]
        [0.0 0.0 1.0000000]]
       [[1.0] [2.0] [3.0]])))",
    R"((def primes (Vec Integer) ()
  (Vec_init 1009 1013 1019 1021 1031 1033 1039 1049 1051 1061 1063 1069 1087 1091 1093 1097 1103 1109 1117 1123 1129
            1151 1153)))",
});

TEST_CASE("the layout follows from the tokens alone") {
  const std::string wanted = std::string(GENERATE(from_range(layouts))) + '\n';
  for (const char* separator : {" ", "\n\n\t"}) {
    std::string text;
    for (const std::string& token : tokens_of(wanted)) text += token + separator;
    CHECK(formatted(text) == wanted);
  }
}

TEST_CASE("blank lines between declarations become one, and none is added") {
  CHECK(formatted("\n\n(a) (b)\n \n\n(c)\n\n; d\n\n\n; e\n(f)\n\n") ==
        "(a)\n(b)\n\n(c)\n\n; d\n\n; e\n(f)\n");
  CHECK(formatted(" \n\n").empty());
}

TEST_CASE("a comment stays with its line") {
  CHECK(formatted("(a) ; b \t") == "(a)  ; b\n");
  CHECK(formatted("(def f T ()\n; why\n(g a ; first\nb))") ==
        "(def f T ()\n  ; why\n  (g a  ; first\n     b))\n");
  CHECK(formatted("(g a ; last\n)") == "(g a)  ; last\n");
  CHECK(formatted("(g a\n; b\n)") == "(g a\n   ; b\n   )\n");
  CHECK(formatted("(g#|a|#b #| c #| ) |# |#)") == "(g #|a|# b #| c #| ) |# |#)\n");
  CHECK(formatted("  #| a\n     b |#\n(c)") == "#| a\n     b |#\n(c)\n");
}

TEST_CASE("comments in any gap keep their order and the code, and formatting again changes nothing") {
  constexpr std::array gaps{" ; N\n",     "\n; N\n",     "\n\n; N\n\n", " #| N |# ",      "\n#| N |# ",
                            " #| N |#\n", " #| N\n |# ", "\n#| N |#\n", " #| N |# ; N\n", "\n\n"};
  const auto by_kind = [](const std::string& text) {
    std::vector<std::string> tokens = tokens_of(text);
    std::ranges::stable_partition(
        tokens, [](const std::string& token) { return token[0] == ';' || token[0] == '#'; });
    return tokens;
  };
  for (std::size_t round = 0; round < 600; ++round) {
    std::mt19937 random(round);
    std::string text;
    for (const std::string& token : tokens_of(layouts.at(round % layouts.size()))) {
      text += token + ' ';
      while (random() % (2 + round % 23) == 0) {
        std::string gap = gaps.at(random() % gaps.size());
        std::ranges::replace(gap, 'N', static_cast<char>('a' + text.size() % 26));
        text += gap;
      }
    }
    CAPTURE(text);
    const std::string once = formatted(text);
    REQUIRE(by_kind(once) == by_kind(text));
    REQUIRE(formatted(once) == once);
  }
}

TEST_CASE("the formatted text of deep nesting is linear in its size") {
  constexpr int depth = 5'000;
  const std::string level = GENERATE("(add x ", "(", "(let (a 1) ", "(if c 1 ", "(lam (x : T) ; why\n");
  const std::string text = numbered(depth, level) + "x" + std::string(depth, ')');
  const std::string once = formatted(text);
  CHECK(once.size() < std::size_t{200} * depth);
  CHECK((tokens_of(once) == tokens_of(text)));
  CHECK((formatted(once) == once));
}

}  // namespace
}  // namespace rewrite::testing
