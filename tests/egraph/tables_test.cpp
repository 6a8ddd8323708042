#include "egraph/terms/tables.hpp"

#include <map>
#include <set>

#include "harness/catch.hpp"
#include "trees.hpp"

namespace rewrite::egraph {
namespace {

// A term, and its value if `(p)` is 2 and `(q)` is 3. Merging equal values can contradict nothing.
struct Sample {
  std::string text;
  std::int64_t value;
};

Sample sample(testing::TreeMaker& maker, int height) {
  if (height == 0) {
    const int value = maker.below(4);
    return {value < 2 || maker.below(3) == 0 ? std::to_string(value) : value == 2 ? "(p)" : "(q)", value};
  }
  const Sample a = sample(maker, maker.below(height));
  const Sample b = sample(maker, maker.below(height));
  const auto call = [&](const char* name, std::int64_t value) {
    return Sample{fmt::format("({} {} {})", name, a.text, b.text), value};
  };
  switch (maker.below(5)) {
    case 0: return call("add", a.value + b.value);
    case 1: return call("min", std::min(a.value, b.value));
    case 2: return b.value > 0 ? call("mod", a.value % b.value) : a;
    case 3: return {fmt::format("(at_zero (lam (i : Integer) (add i {})))", a.text), a.value};
    default: return call("max", std::max(a.value, b.value));
  }
}

// All that the tables say of a class. The first call brings each table into being.
auto facts_of(Tables& tables, ClassId id) {
  const Value* value = tables.value(id);
  const Range range = tables.range(id);
  const Tables::Summary summary = tables.summary(id);
  return fmt::format("{} {} {}..{} {} {} {} {}", value != nullptr ? value->integer() : -1,
                     tables.is_constant(id), range.low, range.high, static_cast<int>(summary.traits),
                     summary.is_trivial, tables.witness(id).weight, tables.free(id).empty());
}

}  // namespace

TEST_CASE("a rebuild restores congruence and every table") {
  constexpr std::size_t samples_per_run = 40;
  std::string text =
      "(edef p Integer (Tuple)) (edef q Integer (Tuple)) (edef at_zero Integer ((Lam Integer Integer)))\n";
  std::vector<std::int64_t> values;
  testing::TreeMaker maker(1);
  while (values.size() < 50 * samples_per_run) {
    const Sample each = sample(maker, 4);
    text += fmt::format("(def term{} Integer () {})\n", values.size(), each.text);
    values.push_back(each.value);
  }
  Program program;
  testing::load(program, text);
  const CostTable no_costs;
  const CostModel costs(no_costs);

  for (std::size_t first = 0; first < values.size(); first += samples_per_run) {
    TermGraph source(program, costs);
    EGraph& graph = source.graph;
    Tables kept(source);
    std::vector<ClassId> classes;
    classes.reserve(samples_per_run);
    for (std::size_t i = 0; i < samples_per_run; ++i)
      classes.push_back(source.add_definition(program.definitions()[first + i]->body).result);

    for (int round = 0; round < 12; ++round) {
      CAPTURE(first, round);
      for (int merge = 0; merge < 10; ++merge) {
        const auto one = static_cast<std::size_t>(maker.below(samples_per_run));
        const auto other = static_cast<std::size_t>(maker.below(samples_per_run));
        if (values[first + one] != values[first + other]) continue;
        graph.merge(classes[one], classes[other]);
        Vocabulary& vocabulary = source.vocabulary;
        const Term zero = program.graph.integer(0);
        const ClassId merged = graph.find(classes[one]);
        graph.add_to(merged, {vocabulary.shared(program.call("max", {zero, zero})), merged,
                              graph.add(Node{vocabulary.shared(zero)})});
      }
      graph.rebuild();
      kept.update();
      Tables fresh(source);
      fresh.update();

      std::set<std::tuple<Operator, ClassId, ClassId, ClassId>> nodes;
      for (const auto& [node, owner, stamp] : graph.members()) {
        REQUIRE(graph.canonical(node) == node);
        REQUIRE(nodes.emplace(node.op, node.first, node.second, node.third).second);
        REQUIRE(graph.lookup(node) == owner);
        REQUIRE(facts_of(kept, owner) == facts_of(fresh, owner));
      }
      REQUIRE_FALSE(kept.contradiction());
    }
  }
}

}  // namespace rewrite::egraph
