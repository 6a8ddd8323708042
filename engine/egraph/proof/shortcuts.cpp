#include "egraph/proof/shortcuts.hpp"

#include <algorithm>
#include <set>

#include "support/stack.hpp"

namespace rewrite::egraph {
namespace {

// Rewrites terms by lemmas, one step at a time.
class Neighbours {
 public:
  Neighbours(Trees& trees, Slice<Lemma> lemmas, std::int64_t work) : trees_(trees), work_left_(work) {
    std::set<std::pair<const Law*, SmallVector<Tree, 12>>> seen;
    for (const Lemma& lemma : lemmas) {
      if (!seen.emplace(lemma.law, lemma.given).second) continue;
      for (const bool is_reversed : {false, true}) {
        const Operator op = lemma.law->nodes[is_reversed ? lemma.law->result : Query::root].op;
        if (op != no_operator) by_operator_[op].push_back({&lemma, is_reversed});
      }
    }
  }

  bool is_tired() const { return work_left_ <= 0; }

  // Some may be missing once it is tired.
  Slice<TreeStep> of(Tree tree) {
    if (const auto known = steps_.find(tree); known != steps_.end()) return known->second;
    if (tree == 0 || --work_left_ <= 0) return {};
    check_stack();
    const Node node = trees_[tree];
    TreeSteps steps;
    const auto ways = by_operator_.find(node.op);
    for (const Way& way : ways != by_operator_.end() ? Slice<Way>(ways->second) : Slice<Way>()) {
      if (const Tree result = apply(way, tree); result != 0)
        steps.push_back({way.lemma->law, way.is_reversed, result});
    }
    for (std::size_t i = 0; i < 3; ++i) {
      for (const TreeStep& step : of(node.operands()[i])) {
        if (--work_left_ > 0)
          steps.push_back({step.law, step.is_reversed, trees_.with_operand(tree, i, step.result)});
      }
    }
    return steps_[tree] = std::move(steps);
  }

 private:
  struct Way {
    const Lemma* lemma;
    bool is_reversed;
  };

  // No term unless the lemma matches and binds all that its other side needs.
  Tree apply(const Way& way, Tree tree) {
    const Law& law = *way.lemma->law;
    bound_.assign(way.lemma->given.begin(), way.lemma->given.end());
    bound_.resize(law.nodes.size());
    if (!matches(law, way.is_reversed ? law.result : Query::root, tree)) return 0;
    return build(law, way.is_reversed ? Query::root : law.result);
  }

  bool matches(const Law& law, Slot slot, Tree tree) {
    if (slot == no_class || bound_[slot] != 0) return bound_[slot] == tree;
    bound_[slot] = tree;
    const Node& pattern = law.nodes[slot];
    const Node node = trees_[tree];
    return pattern.op == no_operator ||
           (pattern.op == node.op && matches(law, pattern.first, node.first) &&
            matches(law, pattern.second, node.second) && matches(law, pattern.third, node.third));
  }

  Tree build(const Law& law, Slot slot) {
    const Node& pattern = law.nodes[slot];
    if (bound_[slot] != 0 || pattern.op == no_operator) return bound_[slot];
    --work_left_;
    for (const Slot operand : pattern.operands()) {
      if (operand != no_class && build(law, operand) == 0) return 0;
    }
    return bound_[slot] = trees_.add(pattern.mapped([&](Slot operand) { return bound_[operand]; }));
  }

  Trees& trees_;
  std::int64_t work_left_;
  Map<Operator, std::vector<Way>> by_operator_;
  Map<Tree, TreeSteps> steps_;
  std::vector<Tree> bound_;  // by slot
};

// Terms, and the steps that are known between them.
class Atlas {
 public:
  explicit Atlas(Tree start) { index_of(start); }

  std::size_t size() const { return spots_.size(); }
  Tree tree(std::size_t index) const { return spots_[index].tree; }

  void connect(Tree from, const TreeStep& step) {
    const std::uint32_t one = index_of(from);
    const std::uint32_t other = index_of(step.result);
    roads_.push_back({step.law, step.is_reversed, other, std::exchange(spots_[one].road, roads_.size())});
    roads_.push_back({step.law, !step.is_reversed, one, std::exchange(spots_[other].road, roads_.size())});
  }

  TreeSteps shortest_from_start(Tree end) const {
    std::vector<std::uint32_t> arrivals(spots_.size(), no_road);
    std::vector<std::uint32_t> open{0};
    for (std::size_t next = 0; next < open.size(); ++next) {
      // Of two roads to one term the older wins, which is the one that the proof had.
      for (std::uint32_t road = spots_[open[next]].road; road != no_road; road = roads_[road].earlier) {
        std::uint32_t& arrival = arrivals[roads_[road].to];
        if (arrival == no_road) open.push_back(roads_[road].to);
        if (arrival == no_road || origin(arrival) == open[next]) arrival = road;
      }
    }
    TreeSteps steps;
    for (std::uint32_t spot = indices_.at(end); spot != 0; spot = origin(arrivals[spot]))
      steps.push_back({roads_[arrivals[spot]].law, roads_[arrivals[spot]].is_reversed, tree(spot)});
    std::ranges::reverse(steps);
    return steps;
  }

 private:
  static constexpr std::uint32_t no_road = UINT32_MAX;

  struct Spot {
    Tree tree;
    std::uint32_t road = no_road;  // the latest from here
  };
  // Each is next to its opposite.
  struct Road {
    const Law* law;
    bool is_reversed;
    std::uint32_t to;
    std::uint32_t earlier;
  };

  std::uint32_t origin(std::uint32_t road) const { return roads_[road ^ 1U].to; }
  std::uint32_t index_of(Tree tree) {
    const auto [entry, is_new] = indices_.try_emplace(tree, spots_.size());
    if (is_new) spots_.push_back({tree});
    return entry->second;
  }

  std::vector<Spot> spots_;  // in the order in which they were reached
  std::vector<Road> roads_;
  Map<Tree, std::uint32_t> indices_;
};

}  // namespace

TreeSteps take_shortcuts(Trees& trees, Tree start, TreeSteps steps, Slice<Lemma> lemmas, std::int64_t work) {
  if (steps.size() <= 1) return steps;
  Neighbours neighbours(trees, lemmas, work);
  const Tree end = steps.back().result;
  // Each shortcut starts the search afresh, around the new proof.
  for (std::size_t length = SIZE_MAX; steps.size() < length;) {
    length = steps.size();
    Atlas atlas(start);
    Tree from = start;
    for (const TreeStep& step : steps) atlas.connect(std::exchange(from, step.result), step);
    steps = atlas.shortest_from_start(end);
    std::size_t next = 0;
    for (std::size_t radius = 0; radius < length / 2 && steps.size() == length && !neighbours.is_tired();
         ++radius) {
      for (const std::size_t ring = atlas.size(); next < ring && !neighbours.is_tired(); ++next) {
        for (const TreeStep& step : neighbours.of(atlas.tree(next))) atlas.connect(atlas.tree(next), step);
      }
      if (TreeSteps found = atlas.shortest_from_start(end); found.size() < length) steps = std::move(found);
    }
  }
  return steps;
}

}  // namespace rewrite::egraph
