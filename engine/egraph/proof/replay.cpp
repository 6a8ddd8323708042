#include "egraph/proof/replay.hpp"

#include "support/stack.hpp"

namespace rewrite::egraph {

// Either way may take far longer than the other, so they take turns with growing allowances.
std::optional<Replay::Outcome> Replay::between(Specimens::Id from, Specimens::Id to, std::int64_t most_work) {
  Instance none;
  const Id start = term_of(from, none);
  const Id end = term_of(to, none);
  constexpr std::int64_t growth = 8;
  for (std::int64_t work = most_work / (growth * growth * growth); work <= most_work; work *= growth) {
    for (const bool is_strict : {false, true}) {
      is_strict_ = is_strict;
      work_left_ = is_strict ? work / growth : work;
      lemmas_.clear();
      try {
        TreeSteps steps;
        join(start, end, steps);
        return Outcome{terms_[start].tree, std::move(steps), std::move(lemmas_)};
      } catch (const Exhausted&) {
        continue;
      }
    }
  }
  return std::nullopt;
}

void Replay::spend(std::size_t work) {
  check_stack();
  work_left_ -= static_cast<std::int64_t>(work);
  if (work_left_ < 0) throw Exhausted();
}

Genealogy::Moves Replay::path(Vertex from, Vertex to) {
  Genealogy::Moves moves;
  genealogy_.add_path(from, to, moves);
  spend(moves.size() + 1);
  return moves;
}

template <class Rewrite>
Replay::Id Replay::in_operands(Id term, TreeSteps& steps, const Rewrite& rewrite) {
  for (std::size_t i = 0; i < 3; ++i) {
    const Placed whole = terms_[term];
    std::array<Id, 3> operands = whole.node.operands();
    if (operands[i] == 0) break;
    const std::size_t first = steps.size();
    operands[i] = rewrite(operands[i], i);
    spend(steps.size() - first);
    for (TreeStep& step : std::span(steps).subspan(first))
      step.result = trees_.with_operand(whole.tree, i, step.result);
    if (operands != whole.node.operands())
      term = place(whole.vertex, {whole.node.op, operands[0], operands[1], operands[2]});
  }
  return term;
}

// It works from both ends, so that as far as possible each rule goes forwards and need invent no operand.
void Replay::join(Id from, Id to, TreeSteps& steps) {
  const Tree end = terms_[to].tree;
  if (terms_[from].tree == end) return;
  TreeSteps back;
  Genealogy::Moves moves = path(terms_[from].vertex, terms_[to].vertex);
  while (!moves.empty() && terms_[from].tree != terms_[to].tree) {
    const bool is_at_end = !is_strict_ && moves.front().is_reversed && moves.back().is_reversed;
    const Move move = is_at_end ? moves.back().flipped() : moves.front();
    is_at_end ? moves.pop_back() : moves.pop_front();
    Id& term = is_at_end ? to : from;
    term = cross(term, move, is_at_end ? back : steps);
    if (terms_[term].vertex != move.end()) moves = path(terms_[from].vertex, terms_[to].vertex);
  }
  const std::array<Id, 3> wanted = terms_[to].node.operands();
  if (terms_[from].tree != terms_[to].tree) {
    in_operands(from, steps, [&](Id operand, std::size_t i) {
      join(operand, wanted[i], steps);
      return wanted[i];
    });
  }
  for (std::size_t i = back.size(); i-- > 0;)
    steps.push_back({back[i].law, !back[i].is_reversed, i > 0 ? back[i - 1].result : end});
}

// Gives a term with the operator of `goal`, and operands equal to its own.
Replay::Id Replay::walk(Id term, Vertex goal, TreeSteps& steps) {
  if (terms_[term].vertex == goal) return term;
  for (Genealogy::Moves moves = path(terms_[term].vertex, goal); !moves.empty();) {
    const Move move = moves.front();
    moves.pop_front();
    term = cross(term, move, steps);
    if (terms_[term].vertex != move.end()) moves = path(terms_[term].vertex, goal);
  }
  return place(goal, Node(terms_[term].node));
}

Replay::Id Replay::cross(Id term, const Move& move, TreeSteps& steps) {
  Instance instance{ledger_[move.firing], move.right, move.time};
  const Law* law = instance.firing.law;
  Id result = 0;
  if (law == nullptr) {
    const auto side = [&](bool is_right) {
      const Node& parts = ledger_.specimens[instance.firing.slots[is_right ? 1 : 0]].node;
      return place(is_right ? move.right : move.left,
                   parts.mapped([&](Specimens::Id each) { return term_of(each, instance); }));
    };
    join(term, side(move.is_reversed), steps);
    result = side(!move.is_reversed);
  } else {
    spend(law->nodes.size());
    instance.terms.resize(law->nodes.size());
    fit(term, move.is_reversed ? law->result : Query::root, instance, steps);
    result = term_at(move.is_reversed ? Query::root : law->result, instance);
    if (!law->is_plain) note_lemma(instance);
  }
  steps.push_back({law, move.is_reversed, terms_[result].tree});
  return result;
}

// Rewrites the term until it is an instance of the pattern in that slot.
Replay::Id Replay::fit(Id term, Slot slot, Instance& instance, TreeSteps& steps) {
  const Node& pattern = instance.firing.law->nodes[slot];
  if (pattern.op != no_operator) {
    return in_operands(walk(term, vertex_at(slot, instance), steps), steps, [&](Id operand, std::size_t i) {
      return fit(operand, pattern.operands()[i], instance, steps);
    });
  }
  if (!is_strict_ && instance.terms[slot] == 0 && instance.firing.specimen(slot) == Specimens::none)
    return instance.terms[slot] = term;
  const Id wanted = term_at(slot, instance);
  join(term, wanted, steps);
  return wanted;
}

History::Vertex Replay::vertex_at(Slot slot, const Instance& instance) {
  const Ledger::Firing& firing = instance.firing;
  if (slot == firing.law->result) return instance.right;
  return genealogy_.locate(firing, slot, genealogy_.founder(firing.slots[slot]), instance.time);
}

Replay::Id Replay::term_at(Slot slot, Instance& instance) {
  if (slot == no_class || instance.terms[slot] != 0) return instance.terms[slot];
  const Ledger::Firing& firing = instance.firing;
  const Node& pattern = firing.law->nodes[slot];
  if (pattern.op != no_operator) {
    const Node node = pattern.mapped([&](Slot operand) { return term_at(operand, instance); });
    return instance.terms[slot] = place(vertex_at(slot, instance), node);
  }
  // A specimen may lead back to its own slot.
  instance.terms[slot] = first_term(genealogy_.founder(firing.slots[slot]));
  if (const Specimens::Id specimen = firing.specimen(slot); specimen != Specimens::none)
    instance.terms[slot] = term_of(specimen, instance);
  return instance.terms[slot];
}

Replay::Id Replay::term_of(Specimens::Id specimen, Instance& instance) {
  if (specimen == Specimens::none) return 0;
  const auto& [owner, parts] = ledger_.specimens[specimen];
  if (parts.op == no_operator)
    return parts.first != no_class ? term_at(parts.first, instance) : first_term(genealogy_.founder(owner));
  if (const auto known = instance.specimens.find(specimen); known != instance.specimens.end())
    return known->second;
  check_stack();
  --work_left_;
  const Node node = parts.mapped([&](Specimens::Id each) { return term_of(each, instance); });
  return instance.specimens[specimen] = place(
             genealogy_.locate(genealogy_.root_of(specimen), genealogy_.founder(owner), instance.time), node);
}

Replay::Id Replay::first_term(Vertex vertex) {
  if (vertex == 0) return 0;
  if (const auto known = first_terms_.find(vertex); known != first_terms_.end()) return known->second;
  check_stack();
  const Node node =
      genealogy_.node(vertex).mapped([&](ClassId id) { return first_term(genealogy_.founder(id)); });
  return first_terms_[vertex] = place(vertex, node);
}

Replay::Id Replay::place(Vertex vertex, const Node& node) {
  const Tree tree = trees_.add(node.mapped([&](Id operand) { return terms_[operand].tree; }));
  terms_.push_back({tree, vertex, node});
  return static_cast<Id>(terms_.size() - 1);
}

void Replay::note_lemma(const Instance& instance) {
  const Law& law = *instance.firing.law;
  Lemma lemma{&law, SmallVector<Tree, 12>(law.nodes.size())};
  bool is_all_given = law.minds_variables;
  for (Slot slot = 0; slot < law.nodes.size(); ++slot)
    is_all_given |= instance.firing.specimen(slot) != Specimens::none && law.nodes[slot].op != no_operator;
  for (Slot slot = 0; slot < law.nodes.size(); ++slot) {
    const bool is_given = is_all_given || instance.firing.specimen(slot) != Specimens::none;
    if (is_given && law.nodes[slot].op == no_operator) lemma.given[slot] = terms_[instance.terms[slot]].tree;
  }
  lemmas_.push_back(std::move(lemma));
}

}  // namespace rewrite::egraph
