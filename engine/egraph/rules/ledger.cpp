#include "egraph/rules/ledger.hpp"

#include <algorithm>

#include "eval/format.hpp"

namespace rewrite::egraph {
namespace {

constexpr std::uint32_t no_law = UINT32_MAX;

// For each slot that a firing has looked into, a term of which what it saw is true.
class Evidence {
 public:
  Evidence(const Law& law, Slots slots, Specimens& specimens, Calculator& calculator, Tables& tables)
      : found(law.nodes.size()),
        law_(law),
        slots_(slots),
        specimens_(specimens),
        calculator_(calculator),
        tables_(tables),
        is_firm_(law.nodes.size()) {}

  void add(const Formula& formula) {
    if (formula.sort == Formula::Sort::Written) {
      for (const Formula& operand : formula.operands) offer(operand.slot, Tables::Column::Witness, true);
      return;
    }
    if (formula.sort == Formula::Sort::Fact) return add_fact(formula.fact, formula.operands[0]);
    if (formula.sort == Formula::Sort::Class) add_value(formula.slot);
    if (formula.sort == Formula::Sort::Question) add_answer(formula.which, formula.slot);
    if (formula.sort == Formula::Sort::Is) add_match(formula);
    for (const Formula& operand : formula.operands) add(operand);
  }

  // A firm offer takes the place of one that is not.
  void offer(Slot slot, Tables::Column column, bool is_firm) {
    // The pattern has spelled out the root of the term already.
    for (const Slot operand : law_.nodes[law_.leaders[slot]].operands()) {
      if (operand != no_class) offer(operand, column, false);
    }
    if (wants(slot, is_firm)) found[law_.leaders[slot]] = specimens_.behind(column, slots_[slot], tables_);
  }

  SmallVector<Specimens::Id, 16> found;

 private:
  bool wants(Slot slot, bool is_firm) {
    slot = law_.leaders[slot];
    if (is_firm_[slot] || (found[slot] != Specimens::none && !is_firm)) return false;
    is_firm_[slot] = is_firm;
    return true;
  }

  void add_value(Slot slot) {
    const bool has_value = tables_.value(slots_[slot]) != nullptr;
    offer(slot, has_value ? Tables::Column::Value : Tables::Column::Range, has_value);
  }

  void add_fact(Symbol fact, const Formula& subject) {
    if (subject.sort != Formula::Sort::Class) return;
    const Found* known = tables_.facts[slots_[subject.slot]].find(fact);
    if (known != nullptr && wants(subject.slot, true)) found[law_.leaders[subject.slot]] = known->specimen;
  }

  void add_answer(MetaOperator which, Slot slot) {
    using enum MetaOperator;
    if (which == Const) return add_value(slot);
    const bool is_of_traits = which == Trivial || which == Total || which == Asserts || which == Costly;
    offer(slot, is_of_traits ? Tables::Column::Summary : Tables::Column::Witness, false);
  }

  void add_match(const Formula& formula) {
    const Shape* shape = calculator_.matching_shape(formula, slots_);
    for (const auto& [owner, node] :
         shape != nullptr ? Slice<Query::Atom>(shape->query.atoms) : Slice<Query::Atom>()) {
      if (owner < formula.slot && wants(owner, true))
        found[law_.leaders[owner]] = matched(*shape, formula.slot, owner, node);
    }
  }

  // The first `given` slots of the shape are those of the rule.
  Specimens::Id matched(const Shape& shape, Slot given, Slot owner, const Node& node) {
    const Query& query = shape.query;
    const auto operand = [&](Slot slot) -> Specimens::Id {
      if (slot == no_class) return Specimens::none;
      const auto atom = std::ranges::find(query.atoms, slot, &Query::Atom::owner);
      if (slot >= given && atom != query.atoms.end()) return matched(shape, given, slot, atom->node);
      const Slot leader = query.leaders()[slot];
      return specimens_.in_slot(calculator_.matched(slot), leader < given ? law_.leaders[leader] : no_class);
    };
    return specimens_.add(calculator_.matched(owner), node.mapped(operand));
  }

  const Law& law_;
  Slots slots_;
  Specimens& specimens_;
  Calculator& calculator_;
  Tables& tables_;
  SmallVector<bool, 16> is_firm_;
};

bool reads_classes(const Formula& formula) {
  return formula.slot != no_class || std::ranges::any_of(formula.operands, reads_classes);
}

}  // namespace

Law::Law(const CompiledRule& compiled, const Shape& shape, const RightSide& side, Slice<const Formula*> guard)
    : rule(&compiled),
      nodes(side.parts.size()),
      leaders(shape.query.leaders()),
      result(side.result),
      minds_variables(side.binds || !shape.tests.empty()),
      is_plain(!minds_variables && side.evaluations.empty() &&
               std::ranges::none_of(guard, [](const Formula* each) { return reads_classes(*each); })) {
  while (leaders.size() < nodes.size()) leaders.push_back(static_cast<Slot>(leaders.size()));
  const auto tied = [&](const Node& node) { return node.mapped([&](Slot slot) { return leaders[slot]; }); };
  for (const auto& [owner, node] : shape.query.atoms) {
    if (nodes[leaders[owner]].op == no_operator) nodes[leaders[owner]] = tied(node);
  }
  for (Slot slot = Query::root; slot < shape.query.slots; ++slot) {
    if (leaders[slot] == slot && nodes[slot].op == no_operator) variables.push_back(slot);
  }
  for (const RightSide::Evaluation& each : side.evaluations) evaluations.emplace_back(each.result, each.type);
  for (const RightSide::Step& step : side.steps) {
    if (step.kind == RightSide::Step::Kind::Add) nodes[step.result] = tied(step.node);
    if (step.kind == RightSide::Step::Kind::Substitute)
      substitutions.emplace_back(step.result, step.specimen);
  }
}

std::uint32_t Ledger::add_law(Law law) {
  laws_.push_back(std::move(law));
  return static_cast<std::uint32_t>(laws_.size() - 1);
}

void Ledger::record(std::uint32_t law_index, Batch& batch, Batch::Rows news, Batch::Rows one_way,
                    Slice<const Formula*> formulas, Calculator& calculator, Tables& tables) {
  const Law& law = laws_[law_index];
  const auto width = static_cast<Slot>(law.nodes.size());
  // Each row that was news has made one link, and those are the latest.
  auto link = static_cast<History::Time>(history.now() - (news & ~one_way).count());
  for (std::size_t row = 0; row < batch.size(); ++row) {
    if (!news[row]) continue;
    const Slots slots = batch.row(row);
    const auto firing = static_cast<FiringId>(cells_.size());
    one_way[row] ? replacements_.push_back(firing) : history.blame(link++, firing);
    cells_.push_back(law_index);
    for (Slot slot = 0; slot < width; ++slot) cells_.push_back(slots[slot]);
    if (law.is_plain) continue;

    Evidence evidence(law, slots, specimens, calculator, tables);
    for (const Formula* formula : formulas) evidence.add(*formula);
    for (const Slot slot : law.minds_variables ? Slice<Slot>(law.variables) : Slice<Slot>())
      evidence.offer(slot, Tables::Column::Witness, true);
    for (const auto& [result, specimen] : law.substitutions) evidence.found[result] = slots[specimen];
    const Formula* const* formula = formulas.last(law.evaluations.size()).data();
    for (const auto& [slot, type] : law.evaluations) {
      const Value value = *calculator.computed(**formula++, slots);
      evidence.found[slot] =
          type.kind() <= TypeKind::String
              ? specimens.add(slots[slot], {source_.vocabulary.literal(type, value.integer())})
              : specimen_of(*to_term(source_.program, value, type), slots[slot]);
    }
    cells_.insert(cells_.end(), evidence.found.begin(), evidence.found.end());
  }
}

// The constant has been added. Its class is looked up, unless it is given.
Specimens::Id Ledger::specimen_of(Term constant, ClassId owner) {
  const auto add = [&](const Node& node, ClassId given) {
    const ClassId id = given != no_class ? given : source_.graph.lookup(node.mapped([&](Specimens::Id each) {
      return specimens[each].owner;
    }));
    // A part whose class has merged in this batch is not found again until the rebuild.
    const auto is_found = [&](Specimens::Id each) {
      return each == Specimens::none || specimens[each].node.op != no_operator;
    };
    return specimens.add(id,
                         id != no_class && std::ranges::all_of(node.operands(), is_found) ? node : Node());
  };
  SmallVector<Specimens::Id> parts;
  for (const Term operand : (passes_whole_tuple(constant) ? constant.body() : constant).operands())
    parts.push_back(specimen_of(operand, no_class));
  return add(
      pack(source_.vocabulary.shared(constant), parts, [&](const Node& pair) { return add(pair, no_class); }),
      owner);
}

void Ledger::record_renaming(Specimens::Id before, Specimens::Id after) {
  history.blame(history.now() - 1, static_cast<FiringId>(cells_.size()));
  cells_.insert(cells_.end(), {no_law, before, after});
}

Ledger::Firing Ledger::operator[](FiringId id) const {
  return {cells_[id] != no_law ? &laws_[cells_[id]] : nullptr, &cells_[id + 1]};
}

}  // namespace rewrite::egraph
