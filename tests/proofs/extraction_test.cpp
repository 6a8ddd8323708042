#include <functional>
#include <random>

#include "egraph/core/exact_selection.hpp"
#include "harness/catch.hpp"

namespace rewrite::egraph {
namespace {

// Seven classes of up to three nodes, with sharing and cycles. Each node has an operator of its own.
class RandomGraph {
 public:
  static constexpr ClassId root = 7;

  explicit RandomGraph(unsigned seed) {
    std::mt19937 random(seed);
    for (ClassId id = 1; id <= root; ++id) {
      for (std::size_t count = 1 + random() % 3, i = 0; i < count; ++i) {
        // The first node of a class needs only earlier classes, so that every class has a term.
        std::array<ClassId, 3> operands{};
        for (ClassId& operand : operands) operand = static_cast<ClassId>(random() % (i == 0 ? id : root + 1));
        std::ranges::sort(operands, std::greater());
        const auto op = static_cast<Operator>(first_free_operator + members.size());
        members.push_back({{op, operands[0], operands[1], operands[2]}, id});
        prices.add_operator({to_cost(random() % 12)});
      }
    }
    index.build(members, root + 1);
  }

  // Of the classes below the root, each counted once; -1 if they go round in a circle.
  std::int64_t cost_of(const std::function<Node(ClassId)>& choice) const {
    std::array<int, root + 1> state{2};
    std::int64_t total = 0;
    const std::function<bool(ClassId)> visit = [&](ClassId id) {
      if (state[id] != 0) return state[id] == 2;
      state[id] = 1;
      total += static_cast<std::int64_t>(prices.of(choice(id)));
      return std::ranges::all_of(choice(id).operands(), visit) && (state[id] = 2) != 0;
    };
    return visit(root) ? total : -1;
  }

  std::int64_t least_cost(std::array<Node, root + 1> chosen = {}, ClassId next = 1) const {
    if (next > root) {
      const std::int64_t cost = cost_of([&](ClassId id) { return chosen[id]; });
      return cost < 0 ? INT64_MAX : cost;
    }
    std::int64_t least = INT64_MAX;
    for (const ClassIndex::Entry& entry : index.entries(next)) {
      chosen[next] = entry.node;
      least = std::min(least, least_cost(chosen, next + 1));
    }
    return least;
  }

  std::vector<Member> members;
  Prices prices{first_free_operator};
  ClassIndex index;
};

TEST_CASE("exact selection finds what trying every selection finds") {
  int improved = 0;
  for (unsigned seed = 0; seed < 1000; ++seed) {
    INFO("seed " << seed);
    const RandomGraph graph(seed);
    Selection selection(graph.members, RandomGraph::root + 1, graph.prices);
    const auto selected = [&](ClassId id) { return selection[id].node; };
    const std::int64_t before = graph.cost_of(selected);
    std::int64_t work = 1'000'000;
    const auto least = static_cast<std::int64_t>(
        select_exactly(graph.index, selection, RandomGraph::root, work).value_or(-1));
    REQUIRE(least == graph.least_cost());
    REQUIRE(graph.cost_of(selected) == least);
    improved += least < before ? 1 : 0;
  }
  CHECK(improved > 50);
}

TEST_CASE("exact selection that runs out of work says so, and leaves a selection that is no worse") {
  for (std::int64_t allowed = 1; allowed < 300; ++allowed) {
    const RandomGraph graph(static_cast<unsigned>(allowed));
    Selection selection(graph.members, RandomGraph::root + 1, graph.prices);
    const auto selected = [&](ClassId id) { return selection[id].node; };
    const std::int64_t before = graph.cost_of(selected);
    std::int64_t work = allowed;
    const bool is_least = select_exactly(graph.index, selection, RandomGraph::root, work).has_value();
    const std::int64_t after = graph.cost_of(selected);
    REQUIRE((after >= 0 && after <= before));
    REQUIRE((is_least ? after == graph.least_cost() : work <= 0));
  }
}

}  // namespace
}  // namespace rewrite::egraph
