// Replays the JSON of proofs, step by step, with a checker that shares nothing with the engine.
#include <nlohmann/json.hpp>
#include <random>

#include "harness/catch.hpp"
#include "harness/process.hpp"
#include "harness/program.hpp"
#include "proofs/checker.hpp"

namespace rewrite::testing {
namespace {

using Json = nlohmann::json;

std::string program_named(const std::string& name) {
  return read_text(source_directory() / "tests/proofs/programs" / name);
}

const Sexp& declared(const std::vector<Sexp>& program, std::string_view kind, const std::string& name) {
  const auto found =
      std::ranges::find_if(program, [&](const Sexp& form) { return form.is(kind) && form[1].atom == name; });
  REQUIRE(found != program.end());
  return *found;
}

void replay(const std::vector<Sexp>& program, const Json& proof, const Sexp& first, const Sexp& last) {
  INFO(proof.dump(1));
  REQUIRE(proof.at("proved") == true);
  Sexp term = read_sexp(proof.at("start").get<std::string>());
  REQUIRE(same_term(term, first));
  for (const Json& step : proof.at("steps")) {
    const Sexp next = read_sexp(step.at("term").get<std::string>());
    const bool is_reversed = step.at("reversed");
    INFO(step.dump());
    REQUIRE(
        StepChecker(program).allows(step.at("rule"), is_reversed ? next : term, is_reversed ? term : next));
    term = next;
  }
  REQUIRE(same_term(term, last));
}

// Gives the number of steps of each.
std::map<std::string, std::size_t> replay_goals(const std::string& text) {
  Json proofs;
  text_of(prove(job_for(text), {.proofs = [&](std::string_view json) { proofs = Json::parse(json); }}));
  const std::vector<Sexp> program = read_sexps(text);
  REQUIRE(std::ssize(proofs) ==
          std::ranges::count_if(program, [](const Sexp& form) { return form.is("goal"); }));
  std::map<std::string, std::size_t> lengths;
  for (const Json& proof : proofs) {
    const Sexp& goal = declared(program, "goal", proof.at("name"));
    replay(program, proof, goal[3], goal[4]);
    lengths[goal[1].atom] = proof.at("steps").size();
  }
  return lengths;
}

// Saturates the defs, and replays the proof of each result.
void replay_results(const std::string& rules, const std::string& defs, std::int64_t iterations) {
  Job job = job_for(rules + defs);
  job.iterations = iterations;
  Json proofs;
  const std::string output =
      text_of(saturate(job, {.proofs = [&](std::string_view json) { proofs = Json::parse(json); }}));
  CHECK(output == text_of(saturate(job)));
  const std::vector<Sexp> program = read_sexps(rules + defs);
  const std::vector<Sexp> results = read_sexps(output);
  std::size_t steps = 0;
  for (const Json& proof : proofs) {
    replay(program, proof, declared(program, "def", proof.at("name"))[4],
           declared(results, "def", proof.at("name"))[4]);
    steps += proof.at("steps").size();
  }
  CHECK(steps > proofs.size());
}

// Each `?` of a form is a smaller term, and `@` one in which `i` is an Integer.
class RandomDefs {
 public:
  RandomDefs(std::vector<std::string> forms, std::vector<std::string> leaves)
      : forms_(std::move(forms)), leaves_(std::move(leaves)) {}

  std::string make(int count, int depth) {
    std::string text;
    for (int i = 0; i < count; ++i)
      text += fmt::format("(def f{} Integer ((x : Integer) (y : Integer)) {})\n", i, term(depth, false));
    return text;
  }

 private:
  std::string term(int depth, bool is_inside) {
    if (depth == 0 || random_() % 6 == 0)
      return is_inside && random_() % 2 == 0 ? "i" : leaves_[random_() % leaves_.size()];
    std::string text;
    for (const char each : forms_[random_() % forms_.size()])
      text += each == '?' || each == '@' ? term(depth - 1, is_inside || each == '@') : std::string(1, each);
    return text;
  }

  std::vector<std::string> forms_;
  std::vector<std::string> leaves_;
  std::mt19937 random_{1};
};

TEST_CASE("the checker refuses a step that is not one rule at one place") {
  const std::vector<Sexp> program = read_sexps(program_named("arithmetic.ks") + program_named("binders.ks"));
  const auto allows = [&](const std::string& rule, std::string_view before, std::string_view after) {
    return StepChecker(program).allows(rule, read_sexp(before), read_sexp(after));
  };
  CHECK(allows("add.swap", "(mul (add x y) (add x 1))", "(mul (add y x) (add x 1))"));
  CHECK(!allows("add.swap", "(mul (add x y) (add x 1))", "(mul (add y x) (add 1 x))"));
  CHECK(!allows("mul.swap", "(add x y)", "(add y x)"));
  CHECK(allows("add.fold", "(add 1 2)", "3"));
  CHECK(!allows("add.fold", "(add 1 2)", "4"));
  CHECK(!allows("add.fold", "(add 1 (add 1 1))", "3"));
  CHECK(allows("total.constant", "(total x (lam (i : Integer) y))", "(mul x y)"));
  CHECK(!allows("total.constant", "(total x (lam (i : Integer) i))", "(mul x i)"));
}

TEST_CASE("the proofs of goals replay, and are short") {
  // Each name ends in the number of steps that its proof may take.
  for (const char* file : {"arithmetic.ks", "binders.ks", "facts.ks", "group.ks"}) {
    for (const auto& [name, length] : replay_goals(program_named(file))) {
      INFO(name);
      CHECK(length <= std::stoul(name.substr(name.rfind(' '))));
    }
  }
}

TEST_CASE("the proofs of the lambda calculus in the manual replay") {
  CHECK(replay_goals(read_text(source_directory() / "docs/examples/lambda.ks")).size() == 3);
}

TEST_CASE("the proofs of random arithmetic replay, with their guards") {
  RandomDefs defs({"(add ? ?)", "(mul ? ?)", "(sub ? ?)", "(add ? ?)", "(div ? 2)", "(half ?)",
                   "(scaled ? 2)", "(mix ? ? ? ?)"},
                  {"x", "y", "0", "1", "2"});
  replay_results(program_named("arithmetic.ks"), defs.make(60, 3), 4);
}

TEST_CASE("the proofs of random terms with binders replay") {
  RandomDefs defs({"(add ? ?)", "(mul ? ?)", "(sub ? ?)", "(total ? (lam (i : Integer) @))",
                   "(call (lam (i : Integer) @) ?)"},
                  {"x", "y", "0"});
  replay_results(program_named("binders.ks"), defs.make(60, 4), 4);
}

}  // namespace
}  // namespace rewrite::testing
