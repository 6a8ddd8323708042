#include <map>
#include <set>

#include "directed/applier.hpp"
#include "egraph/saturate.hpp"
#include "harness/catch.hpp"
#include "ir/substitute.hpp"
#include "trees.hpp"

namespace rewrite::testing {
namespace {

using Sort = Tree::Sort;
using Bindings = std::map<std::string, Tree>;

const std::vector<Tree> variables{{Sort::Variable, "x"}, {Sort::Variable, "y"}};

// Whether it uses no variable from more than `binders` binders out.
bool is_within(const Tree& tree, int binders) {
  if (tree.sort == Sort::Bound) return tree.number < binders;
  const int inside = binders + (tree.sort == Sort::Over ? 1 : 0);
  return std::ranges::all_of(tree.operands, [&](const Tree& each) { return is_within(each, inside); });
}

// The definition of a match, with no thought for speed.
bool matches(const Tree& pattern, const Tree& term, Bindings& bindings) {
  if (pattern.sort == Sort::Variable || pattern.sort == Sort::Body)
    return is_within(term, pattern.sort == Sort::Body ? 1 : 0) &&
           bindings.emplace(pattern.name, term).first->second == term;
  const auto operand_matches = [&](const Tree& part, const Tree& operand) {
    return matches(part, operand, bindings);
  };
  return pattern.sort == term.sort && pattern.name == term.name && pattern.number == term.number &&
         std::ranges::equal(pattern.operands, term.operands, operand_matches);
}

Tree applied(Tree body, int value, int binders = 0) {
  if (body.sort == Sort::Bound && body.number == binders) return {.number = value};
  for (Tree& operand : body.operands)
    operand = applied(operand, value, binders + (body.sort == Sort::Over ? 1 : 0));
  return body;
}

void add_names(const Tree& pattern, std::set<std::string>& names) {
  if (pattern.sort == Sort::Variable || pattern.sort == Sort::Body) names.insert(pattern.name);
  for (const Tree& operand : pattern.operands) add_names(operand, names);
}

// Turns the first leaf under a binder into `(b i)`.
bool add_body(Tree& pattern, bool is_under_binder = false) {
  if (is_under_binder && pattern.operands.empty()) return (pattern = {Sort::Body, "b"}), true;
  return std::ranges::any_of(pattern.operands, [&](Tree& each) {
    return add_body(each, is_under_binder || pattern.sort == Sort::Over);
  });
}

// An instance of the pattern, but for a mistake here and there.
Tree near_instance(const Tree& pattern, TreeMaker& maker, Bindings& chosen, int binders = 0) {
  if (maker.below(14) == 0) return maker.any(1, binders);
  if (pattern.sort == Sort::Body) return maker.any(2, binders);
  if (pattern.sort == Sort::Variable)
    return chosen.emplace(pattern.name, maker.any(maker.below(3), 0)).first->second;
  Tree term = pattern;
  for (Tree& operand : term.operands)
    operand = near_instance(operand, maker, chosen, binders + (pattern.sort == Sort::Over ? 1 : 0));
  return term;
}

std::string rule_text(std::string_view name, const Tree& left, std::string_view right,
                      std::string_view guard) {
  std::set<std::string> names;
  add_names(left, names);
  std::string parameters;
  for (const std::string& each : names)
    parameters += fmt::format("({} : {})", each, each == "b" ? "(Lam Integer Integer)" : "Integer");
  return fmt::format("(rule \"{}\" ({}) {} {} {})\n", name, parameters, text_of(left, 'k'), right, guard);
}

// A rule that puts what it has captured on show, and a term to try it on.
struct Trial {
  std::string text;
  bool should_match = false;
};

Trial make_trial(unsigned seed) {
  TreeMaker maker(seed);
  Tree left = maker.node(1 + maker.below(3), 0, variables);
  if (maker.below(2) == 0) add_body(left);
  Bindings chosen;
  const Tree term = near_instance(left, maker, chosen);
  std::set<std::string> names;
  add_names(left, names);
  const bool is_guarded = names.contains("x") && maker.below(3) == 0;

  Bindings found;
  const bool should_match =
      matches(left, term, found) && (!is_guarded || found.at("x").sort == Sort::Literal);
  const auto shown = [&](const char* name, const char* form) { return names.contains(name) ? form : "0"; };
  const std::string right =
      fmt::format("(seen {} {} {})", shown("x", "x"), shown("y", "y"), shown("b", "(b 7)"));
  return {rule_text(std::to_string(seed), left, right, is_guarded ? ":when ($const x)" : "") +
              fmt::format("(def term{} Integer () {})\n", seed, text_of(term)) +
              fmt::format("(def result{} Integer () (seen {} {} {}))\n", seed,
                          should_match ? text_of(found["x"]) : "0", should_match ? text_of(found["y"]) : "0",
                          should_match ? text_of(applied(found["b"], 7)) : "0"),
          should_match};
}

// Counts the firings at one place.
struct Firings : Observer {
  explicit Firings(Position watched) : at(watched) {}
  bool wants_terms() const override { return true; }
  void fired(const Rule& /*rule*/, Term before, Term /*after*/) override {
    count += before.position() == at ? 1 : 0;
  }

  Position at;
  int count = 0;
};

}  // namespace

TEST_CASE("both executors find exactly the matches of a naive matcher") {
  std::string text = std::string(tree_operators) + "(edef seen Integer (Integer Integer Integer))\n";
  std::vector<Trial> trials;
  for (unsigned seed = 0; seed < 1000; ++seed) text += trials.emplace_back(make_trial(seed)).text;
  Program program;
  load(program, text);
  const std::vector<const Rule*> rules = own_rules(program);

  for (std::size_t seed = 0; seed < trials.size(); ++seed) {
    const auto& [trial, should_match] = trials[seed];
    CAPTURE(trial);
    const RuleSet rule({rules[seed]});
    const Term term = definition(program, fmt::format("term{}", seed)).body;
    const Term result = definition(program, fmt::format("result{}", seed)).body;

    const std::optional<Firing> firing = Applier(program, {}).attempt(rule.compiled()[0], term.body());
    REQUIRE(firing.has_value() == should_match);
    if (firing) CHECK(equal(firing->result, result.body()));

    Firings firings(term.body().position());
    const SaturationResult saturated =
        saturate(program, rule, {{term}}, {.iterations = 1, .sought = result}, {.observer = &firings});
    CHECK(saturated.holds_sought == should_match);
    if (!term.body().is_atom()) CHECK(firings.count == (should_match ? 1 : 0));
  }
  const auto matching = std::ranges::count_if(trials, &Trial::should_match);
  CHECK(matching > 300);
  CHECK(matching < 700);
}

TEST_CASE("a guard that always holds leaves the e-graph as it is without one") {
  constexpr std::size_t runs = 100;
  constexpr std::size_t rules_per_run = 6;
  std::string text(tree_operators);
  for (unsigned seed = 0; seed < runs; ++seed) {
    TreeMaker maker(seed);
    std::string term = "(leaf)";
    for (std::size_t i = 0; i < rules_per_run; ++i) {
      Tree left = maker.node(1 + maker.below(2), 0, variables);
      left.operands[0] = variables[0];
      std::set<std::string> names;
      add_names(left, names);
      const std::string right =
          text_of(maker.node(2, 0, {variables.begin(), variables.begin() + std::ssize(names)}));
      const std::array guards{":when (or ($const x) (not ($const x)))", ":when (eq x x)", ":when ($total x)",
                              ":when (or ($is (one _) x) (not ($is (one _) x)))"};
      text += rule_text(fmt::format("plain.{}.{}", seed, i), left, right, "");
      text +=
          rule_text(fmt::format("guarded.{}.{}", seed, i), left, right, guards[(seed + i) % guards.size()]);
      Bindings chosen;
      term = fmt::format("(two {} {})", text_of(near_instance(left, maker, chosen)), term);
    }
    text += fmt::format("(def term{} Integer () {})\n", seed, term);
  }
  Program program;
  load(program, text);
  const std::vector<const Rule*> rules = own_rules(program);

  std::int64_t growth = 0;
  for (std::size_t seed = 0; seed < runs; ++seed) {
    CAPTURE(seed);
    const auto sizes = [&](std::size_t guarded) {
      std::vector<const Rule*> chosen(rules_per_run);
      for (std::size_t i = 0; i < rules_per_run; ++i)
        chosen[i] = rules[(seed * rules_per_run + i) * 2 + guarded];
      std::vector<std::pair<std::int64_t, std::int64_t>> each;
      const auto note = [&](const SaturationReport& report) {
        each.emplace_back(report.nodes, report.classes);
      };
      saturate(program, RuleSet(chosen), {{definition(program, fmt::format("term{}", seed)).body}},
               {.iterations = 3, .backoff = false, .progress = note}, {.observer = nullptr});
      return each;
    };
    const auto plain = sizes(0);
    CHECK(sizes(1) == plain);
    growth += plain.back().first - plain.front().first;
  }
  CHECK(growth > 1000);
}

}  // namespace rewrite::testing
