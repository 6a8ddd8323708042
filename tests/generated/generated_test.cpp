#include "harness/catch.hpp"
#include "harness/program.hpp"
#include "programs/compare.hpp"
#include "programs/reduce.hpp"

namespace rewrite::fuzz {
namespace {

std::vector<Sample> samples_from(std::uint64_t seed, std::size_t count, Emphasis emphasis) {
  std::vector<Sample> samples;
  while (samples.size() < count) samples.push_back(generate(seed++, emphasis));
  return samples;
}

void require_agreement(const std::vector<Sample>& samples, const Setting& setting) {
  const Comparison comparison = compare(samples, setting);
  INFO("seeds from " << samples[0].seed << setting.describe());
  if (comparison.fault) FAIL(comparison.fault->kind << "\n" << comparison.fault->details);
  // A program that traps at -O0 is promised little, so most must not.
  REQUIRE(comparison.counts.finished > static_cast<int>(samples.size() / 2));
}

TEST_CASE("generated programs agree with the reference at -O0, optimised and read back") {
  for (std::uint64_t batch = 0; batch < 12; ++batch) {
    require_agreement(samples_from(batch * 25, 25, Emphasis::None), setting_for(batch));
  }
}

TEST_CASE("so do random pipelines, which between them use every stage") {
  std::string text;
  for (std::uint64_t batch = 0; batch < 8; ++batch) {
    const std::vector<Sample> samples = samples_from(batch * 25, 25, Emphasis::Pipelines);
    require_agreement(samples, setting_for(batch));
    for (const Sample& sample : samples) text += sample.text;
  }

  std::vector<std::string> words{"zip", "append", "flat_map", "foldr", "producer", "transformer", "consumer"};
  Program library;
  testing::load(library, "");
  for (const Declaration& declaration : library.declared.functions) {
    const std::string name(declaration.name.text());
    // Only fusion writes the internal stages, and the two at a stream's ends.
    const bool is_written = !name.starts_with('$') && name != "elements" && name != "collect";
    if (declaration.is_stage() && is_written) words.push_back(name);
  }
  REQUIRE(words.size() > 20);
  for (const std::string& word : words) {
    INFO(word);
    CHECK(text.find("(" + word + " ") != std::string::npos);
  }
}

TEST_CASE("generated programs and pipelines give the same output as C++") {
  std::vector<Sample> samples = samples_from(1000, 12, Emphasis::None);
  for (const Sample& sample : samples_from(2000, 12, Emphasis::Pipelines)) samples.push_back(sample);
  require_agreement(samples, {.native = true});
}

TEST_CASE("derivatives of generated functions, first and second, agree with the reference's") {
  require_agreement(samples_from(0, 16, Emphasis::Derivatives), {.differentiates = true});
}

TEST_CASE("a wrong derivative is noticed") {
  const Sample sample{0, R"((def f Float (x : Float) (mul x x))
    (def [rev f] Float ((x : Float) (d : Float)) (mul x d))
    (def [fwd f] Float ((x : Float) (d : Float)) (mul x d))
    (def program0 Integer () (show_derivatives (lam (x : Float) (f x)) 1.5 1.0)))"};
  CHECK(compare({&sample, 1}, {.differentiates = true}).fault.value_or(Fault()).kind == "-O0 differs");
}

TEST_CASE("a seed always gives the same program") {
  CHECK(generate(7, Emphasis::None).text == generate(7, Emphasis::None).text);
  CHECK(generate(7, Emphasis::None).text != generate(8, Emphasis::None).text);
}

TEST_CASE("a wrong rule is noticed, and its program reduced") {
  const std::string rule = "(rule \"wrong\" ((a : Integer) (b : Integer)) (shl a b) a)\n";
  const auto differs = [&](const std::string& text) {
    const Sample sample{0, rule + text};
    const std::optional<Fault> fault = compare({&sample, 1}, {}).fault;
    return fault && fault->kind == "optimised differs";
  };
  const std::string text = "(def program0 Integer () (show (add (size (range 9)) (shl (hide 1) (abs -3)))))";
  REQUIRE(differs(text));
  CHECK(reduce(text, differs) == "(def program0 Integer () (show (shl 1 1)))\n");
}

TEST_CASE("a rule that breaks any other promise is noticed") {
  const auto [rule, body, kind] = GENERATE(table<std::string, std::string, std::string>({
      {"(x : Integer) (assert (lt x 0) x) x", "(let (x (hide 1)) (let (y (assert (lt x 0) x)) 0))",
       "loses an assert"},
      {"(x : Integer) (assert (lt x 0) (print x)) (let (y (print x)) (assert (lt x 0) y)) :effects",
       "(let (x (hide 1)) (assert (lt x 0) (print x)))", "has an effect after a failed assert"},
      {"((i : Integer) (n : Integer)) (index i (range n)) i", "(show (index (hide 7) (range 3)))",
       "loses a trap on which the output depends"},
      {"(x : Integer) (abs x) (div (mul x x) x)", "(show (abs (hide 0)))", "adds a trap"},
      {"(x : Integer) (abs x) (max (toil x) 0)", "(show (abs (hide 1)))", "multiplies the work"},
      {"(x : Integer) (abs x) (loop go ((i 0)) (if (lt i x) (go (add i 1)) i))", "(show (abs (hide 9999)))",
       "multiplies the steps"},
  }));
  const std::string program = "(def program0 Integer () " + body + ")";
  const Sample sound{0, program};
  CHECK_FALSE(compare({&sound, 1}, {}).fault);
  const Sample broken{0, "(rule \"wrong\" " + rule + ")" + program};
  CHECK(compare({&broken, 1}, {}).fault.value_or(Fault()).kind == "optimised " + kind);
}

}  // namespace
}  // namespace rewrite::fuzz
