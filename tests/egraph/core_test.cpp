#include <functional>
#include <map>
#include <random>
#include <set>

#include "egraph/core/refinement.hpp"
#include "egraph/core/rewriter.hpp"
#include "harness/catch.hpp"

namespace rewrite::egraph {
namespace {

constexpr Operator leaf_a = 2, leaf_b = 3, leaf_c = 4, unary = 5, binary = 6, other_binary = 7;

// A term or a pattern. Variables count from 1.
struct Tree {
  Operator op = no_operator;
  std::vector<Tree> operands;
  Slot variable = 0;
};

Tree variable(Slot number) { return {.variable = number}; }

ClassId add(EGraph& graph, const Tree& tree) {
  std::vector<ClassId> operands;
  operands.reserve(tree.operands.size());
  for (const Tree& operand : tree.operands) operands.push_back(add(graph, operand));
  return graph.add(tree.op, operands);
}

// A rule with no condition, whose right side is added a match at a time.
class TreeRule : public Action {
 public:
  TreeRule(EGraph& graph, const Tree& left, Tree right) : graph_(graph), right_(std::move(right)) {
    add_atoms(Query::root, left);
  }

  bool holds(std::size_t /*condition*/, Slots /*slots*/) override { return true; }
  std::size_t apply(Batch& batch) override {
    std::size_t news = 0;
    for (std::size_t row = 0; row < batch.size(); ++row)
      news += graph_.merge(batch[Query::root][row], instance(right_, batch.row(row))) ? 1 : 0;
    return news;
  }

  Query query;

 private:
  void add_atoms(Slot slot, const Tree& tree) {
    if (tree.variable != 0) {
      query.equal.emplace_back(slots_.emplace(tree.variable, slot).first->second, slot);
      return;
    }
    std::vector<Slot> operands(tree.operands.size());
    std::ranges::generate(operands, [&] { return query.new_slot(); });
    query.add(slot, tree.op, operands);
    for (std::size_t i = 0; i < operands.size(); ++i) add_atoms(operands[i], tree.operands[i]);
  }

  ClassId instance(const Tree& tree, Slots slots) {
    if (tree.variable != 0) return slots[slots_.at(tree.variable)];
    SmallVector<ClassId> operands;
    for (const Tree& operand : tree.operands) operands.push_back(instance(operand, slots));
    return graph_.add(tree.op, operands);
  }

  EGraph& graph_;
  Tree right_;
  std::map<Slot, Slot> slots_;  // by variable
};

struct Saturation {
  const Rewriter::Account& add_rule(const Tree& left, const Tree& right,
                                    std::int64_t allowance = Backoff::unlimited) {
    TreeRule& rule = rules.emplace_back(graph, left, right);
    Rewriter::Account& account = rewriter.open_account(allowance);
    rewriter.add(rule.query, rule, account);
    return account;
  }

  // Returns whether anything changed.
  bool iterate() {
    const std::size_t before = graph.version();
    rewriter.iterate(graph, SIZE_MAX);
    graph.rebuild();
    return graph.version() != before;
  }

  EGraph graph;
  Rewriter rewriter;
  std::deque<TreeRule> rules;
};

// The definition of saturation, with no thought for speed.
class Reference {
 public:
  using Bindings = std::map<Slot, int>;

  int add(const Tree& tree, const Bindings& bindings = {}) {
    if (tree.variable != 0) return bindings.at(tree.variable);
    Key key{tree.op, {}};
    for (const Tree& operand : tree.operands) key.second.push_back(add(operand, bindings));
    const auto [entry, is_new] = nodes_.emplace(key, parents_.size());
    if (is_new) parents_.push_back(entry->second);
    return entry->second;
  }

  void iterate(const std::vector<std::pair<Tree, Tree>>& rules) {
    std::vector<std::tuple<const Tree*, int, Bindings>> matches;
    for (const auto& [left, right] : rules) {
      for (const int id : classes()) {
        for (const Bindings& bindings : match(left, id, {})) matches.emplace_back(&right, id, bindings);
      }
    }
    for (const auto& [right, id, bindings] : matches) merge(id, add(*right, bindings));
    while (rebuild_once()) {
    }
  }

  std::size_t node_count() const { return nodes_.size(); }
  std::set<int> classes() const {
    std::set<int> all;
    for (const auto& [key, id] : nodes_) all.insert(find(id));
    return all;
  }

 private:
  using Key = std::pair<Operator, std::vector<int>>;

  int find(int id) const { return parents_[id] == id ? id : find(parents_[id]); }
  void merge(int one, int other) {
    parents_[std::max(find(one), find(other))] = std::min(find(one), find(other));
  }

  std::vector<Bindings> match(const Tree& pattern, int id, Bindings bindings) const {
    if (pattern.variable != 0) {
      if (bindings.emplace(pattern.variable, id).first->second != id) return {};
      return {bindings};
    }
    std::vector<Bindings> found;
    for (const auto& [key, owner] : nodes_) {
      if (key.first != pattern.op || find(owner) != id) continue;
      std::vector<Bindings> partial{bindings};
      for (std::size_t i = 0; i < pattern.operands.size(); ++i) {
        for (const Bindings& each : std::exchange(partial, {})) {
          std::ranges::copy(match(pattern.operands[i], key.second[i], each), std::back_inserter(partial));
        }
      }
      found.insert(found.end(), partial.begin(), partial.end());
    }
    return found;
  }

  bool rebuild_once() {
    bool changed = false;
    for (const auto& [old_key, id] : std::exchange(nodes_, {})) {
      Key key = old_key;
      for (int& operand : key.second) operand = find(operand);
      const auto [entry, is_new] = nodes_.emplace(key, id);
      merge(entry->second, id);
      changed = changed || !is_new || key != old_key;
    }
    return changed;
  }

  std::map<Key, int> nodes_;
  std::vector<int> parents_;
};

class RandomTrees {
 public:
  explicit RandomTrees(unsigned seed) : random_(seed) {}

  // A left side brings in its variables in order.
  Tree make(int depth, Slot& variables, bool may_bind, bool is_root = false) {
    constexpr std::array<std::size_t, 8> arities{0, 0, 1, 1, 2, 2, 3, 5};
    if (!is_root && (depth == 0 || below(3) == 0)) {
      if (may_bind && variables < 4 && (variables == 0 || below(2) == 0)) return variable(++variables);
      return variables > 0 && below(5) != 0 ? variable(1 + below(variables)) : Tree{leaf_a + below(2)};
    }
    const unsigned choice = 2 + below(6);
    Tree tree{first_free_operator + choice};
    while (tree.operands.size() < arities[choice])
      tree.operands.push_back(make(depth - 1, variables, may_bind));
    return tree;
  }

 private:
  unsigned below(unsigned count) { return static_cast<unsigned>(random_() % count); }

  std::mt19937 random_;
};

Tree sum_of(int count) {
  Tree sum{100};
  for (int i = 1; i < count; ++i) sum = Tree{binary, {Tree{static_cast<Operator>(100 + i)}, sum}};
  return sum;
}

void add_sum_laws(Saturation& run, std::int64_t allowance) {
  const Tree x = variable(1), y = variable(2), z = variable(3);
  run.add_rule({binary, {x, y}}, {binary, {y, x}}, allowance);
  run.add_rule({binary, {x, {binary, {y, z}}}}, {binary, {{binary, {x, y}}, z}}, allowance);
}

}  // namespace

TEST_CASE("each iteration agrees with a naive e-graph on random rules") {
  std::size_t productive = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    RandomTrees trees(seed);
    Saturation run;
    EGraph& graph = run.graph;
    Reference reference;
    std::vector<std::pair<Tree, Tree>> rules;
    for (int i = 0; i < 8; ++i) {
      Slot variables = 0;
      const Tree left = trees.make(1 + i % 3, variables, true, true);
      rules.emplace_back(left, trees.make(2, variables, false));
      run.add_rule(left, rules.back().second);
    }
    Slot none = 0;
    const Tree input = trees.make(4, none, false, true);
    add(graph, input);
    reference.add(input);
    // Nodes that never change, so that an iteration looks only at the neighbourhood of those that do.
    const std::size_t ballast = seed % 2 * 2000;
    for (Operator op = 0; op < ballast; ++op) graph.add(Node{100 + op});
    graph.rebuild();
    for (int iteration = 0; iteration < 5 && reference.node_count() < 120; ++iteration) {
      productive += run.iterate() ? 1 : 0;
      reference.iterate(rules);
      REQUIRE(graph.node_count() == reference.node_count() + ballast);
      REQUIRE(graph.class_count() == reference.classes().size() + ballast);
    }
  }
  CHECK(productive > 200);
}

TEST_CASE("a sum saturates to every split of every subset, with or without back-off") {
  Saturation run;
  EGraph& graph = run.graph;
  add_sum_laws(run, GENERATE(as<std::int64_t>{}, Backoff::unlimited, 10));
  add(graph, sum_of(7));
  graph.rebuild();
  while (run.iterate() || run.rewriter.pardon()) {
  }
  CHECK(graph.class_count() == 127);
  CHECK(graph.node_count() == 2187 - 256 + 1 + 7);  // 3^n - 2^(n+1) + 1 sums, and n leaves
}

TEST_CASE("a match is found once") {
  Saturation run;
  EGraph& graph = run.graph;
  const auto& account = run.add_rule({unary, {variable(1)}}, {binary, {variable(1), variable(1)}});
  add(graph, {unary, {{leaf_a}}});
  graph.rebuild();
  run.iterate();
  CHECK(account.matches == 1);
  run.iterate();
  CHECK(account.matches == 1);
}

TEST_CASE("a merge travels up a deep term") {
  EGraph graph;
  const ClassId a = graph.add(Node{leaf_a}), b = graph.add(Node{leaf_b});
  ClassId above_a = a, above_b = b;
  for (int level = 0; level < 50'000; ++level) {
    above_a = graph.add(Node{unary, above_a});
    above_b = graph.add(Node{unary, above_b});
  }
  graph.merge(a, b);
  graph.rebuild();
  CHECK(graph.find(above_a) == graph.find(above_b));
  CHECK(graph.node_count() == 50'002);
}

TEST_CASE("selection takes the cheapest tree, and refinement what is already paid for") {
  EGraph graph;
  Prices prices(8);
  prices[leaf_b].cost = to_cost(10);
  prices[leaf_c].cost = to_cost(4);
  prices[unary].cost = to_cost(1);
  const ClassId dear = graph.add(Node{leaf_b});
  const ClassId either = graph.add(Node{leaf_c});
  graph.add_to(either, Node{unary, dear});
  const ClassId root = graph.add(Node{binary, dear, either});
  graph.add_to(dear, Node{other_binary, root, root});  // free, but a cycle
  graph.rebuild();

  Selection selection(graph.members(), graph.id_count(), prices);
  CHECK(selection[either].node.op == leaf_c);
  ClassIndex index;
  index.build(graph.members(), graph.id_count());
  Refinement(index, selection, graph.node_count()).improve(root);
  CHECK(selection[either].node.op == unary);
  CHECK(selection[dear].node.op == leaf_b);
}

}  // namespace rewrite::egraph
