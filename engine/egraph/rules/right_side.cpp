#include "egraph/rules/right_side.hpp"

#include <algorithm>
#include <ranges>

namespace rewrite::egraph {
namespace {

using Step = RightSide::Step;

class RightSideCompiler : private Encoder {
 public:
  RightSideCompiler(Vocabulary& vocabulary, const Shape& shape, const ShapeExpander& expander)
      : Encoder(vocabulary),
        vocabulary_(vocabulary),
        shape_(shape),
        expander_(expander),
        leaders_(shape.query.leaders()) {
    side_.parts = shape.parts;
    sources_.resize(leaders_.size());
    for (Slot slot = 0; slot < leaders_.size(); ++slot) sources_[slot] = {slot};
    // What the left side has matched needs no lookup.
    for (const auto& [owner, node] : shape.query.atoms)
      known_[{node.op, leaders_[node.first], leaders_[node.second], leaders_[node.third]}] = leaders_[owner];
  }

  RightSide compile(Term term) {
    side_.result = encode(term, shape_.holes[Query::root].variable.type());
    drop_unused_steps();
    side_.hazards = Hazards(vocabulary_, shape_, side_.parts, side_.result);
    return std::move(side_);
  }

 private:
  Id add(Operator op, Slice<Id> operands) override {
    const auto add_node = [&](const Node& node) {
      const auto [entry, is_new] =
          known_.try_emplace({node.op, node.first, node.second, node.third}, side_.parts.size());
      const Slot slot = entry->second;
      if (is_new) side_.steps.push_back({.result = new_slot(sources_of(node.operands())), .node = node});
      return slot;
    };
    const Slot slot = add_node(pack(op, operands, add_node));
    if (slot < leaders_.size()) return slot;
    side_.parts[slot] = {op, {operands.begin(), operands.end()}};
    if (vocabulary_[op].role == Meaning::Role::Binder) sources_[slot] = below_.at(operands[0]);
    return slot;
  }

  Id level_above(Slice<Id> free) override {
    side_.binds = true;
    const Ids sources = sources_of(free);
    const Slot slot = new_slot({static_cast<Slot>(side_.parts.size())});
    below_[slot] = sources;
    side_.steps.push_back({.kind = Step::Kind::Level, .result = slot, .reach = reach_of(sources)});
    return slot;
  }

  Id free_variable(Term variable) override {
    if (const Slot slot = shape_.slot_of(variable); slot != no_class) return leaders_[slot];
    const Formula* formula = expander_.formula_for(variable);
    if (formula == nullptr) fail({}, "it would use a variable outside its binder");
    const auto [entry, is_new] = computed_.try_emplace(variable, side_.parts.size());
    if (is_new) side_.evaluations.push_back({new_slot({}), *formula, variable.type()});
    return entry->second;
  }

  void add_free(VariableId variable, Ids& free) override {
    if (slots_by_id_.empty()) {
      for (const auto& [term, slot] : shape_.slots) {
        if (term.is(Kind::Variable)) slots_by_id_[term.id()] = slot;
      }
    }
    if (const auto found = slots_by_id_.find(variable); found != slots_by_id_.end())
      free.push_back(found->second);
  }

  Id node(Term term, Type type) override {
    if (const Slot slot = shape_.slot_of(term); slot != no_class) return leaders_[slot];
    if (is_body(term)) return substitution(term);
    // The operands of a call that the left side took as their tuple.
    if (term.is(Kind::Get) && term[0].is(Kind::Tuple) && is_trivial(term[0]))
      return encode(term[0][term.component()]);
    return Encoder::node(term, type);
  }

  Id substitution(Term term) {
    side_.binds = true;
    const Slot body = shape_.slot_of(term[0]);
    Step step{.kind = Step::Kind::Substitute, .node = {.first = body}};
    Ids operands{body};
    for (const auto& [binder, position, type] : shape_.bodies.at(body)) {
      const Term value = term[operands.size()];
      if (value.type() != type)
        fail({}, "only a `rewrite` phase can put a function in place of a loop's name");
      operands.push_back(encode(value));
      RightSide::Argument argument{.position = position,
                                   .variable = vocabulary_.variable(type, position),
                                   .value = operands.back(),
                                   .reach = reach_of(sources_[operands.back()])};
      argument.level = shape_.binders[static_cast<std::size_t>(binder)].level;
      argument.inside = levels_around(body, binder);
      step.arguments.push_back(std::move(argument));
    }
    step.specimen = new_slot({});
    step.result = new_slot(sources_of(operands));
    side_.parts[step.result] = {no_operator, {operands.begin(), operands.end()}, true};
    side_.steps.push_back(std::move(step));
    return side_.steps.back().result;
  }

  // Of the binders around a slot of the left side, from the innermost up to `outer`.
  SmallVector<Slot, 2> levels_around(Slot slot, int outer = -1) const {
    SmallVector<Slot, 2> levels;
    for (int scope = shape_.holes[slot].scope; scope != outer && scope >= 0;
         scope = shape_.binders[static_cast<std::size_t>(scope)].outer)
      levels.push_back(shape_.binders[static_cast<std::size_t>(scope)].level);
    return levels;
  }

  Slot new_slot(Ids sources) {
    side_.parts.emplace_back();
    sources_.push_back(std::move(sources));
    return static_cast<Slot>(side_.parts.size() - 1);
  }

  Ids sources_of(Slice<Id> slots) const {
    Ids all;
    for (const Id slot : slots) {
      if (slot != no_class) all.insert(all.end(), sources_[slot].begin(), sources_[slot].end());
    }
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
  }

  RightSide::Reach reach_of(Slice<Id> sources) const {
    RightSide::Reach reach;
    for (const Slot slot : sources) {
      const bool is_level = slot >= leaders_.size();
      reach.push_back(
          {slot, !is_level && shape_.bodies.contains(slot) ? levels_around(slot) : SmallVector<Slot, 2>(),
           is_level});
    }
    return reach;
  }

  void drop_unused_steps() {
    std::vector<bool> is_used(side_.parts.size());
    is_used[side_.result] = true;
    const auto use = [&](const RightSide::Reach& reach) {
      for (const RightSide::Source& source : reach)
        is_used[source.slot] = is_used[source.slot] || source.is_level;
    };
    for (const Step& step : std::views::reverse(side_.steps)) {
      if (!is_used[step.result]) continue;
      for (const Slot operand : step.node.operands()) is_used[operand] = true;
      use(step.reach);
      for (const RightSide::Argument& argument : step.arguments) {
        is_used[argument.value] = true;
        use(argument.reach);
      }
    }
    std::erase_if(side_.steps, [&](const Step& step) { return !is_used[step.result]; });

    for (const auto& [owner, node] : shape_.query.atoms) {
      if (!is_used[leaders_[owner]]) continue;
      for (const Slot operand : node.operands()) is_used[leaders_[operand]] = true;
    }
    side_.drops_variable = side_.binds;
    for (Slot slot = Query::root; slot < leaders_.size(); ++slot) {
      const bool is_leaf = shape_.holes[slot].variable && shape_.parts[slot].op == no_operator;
      side_.drops_variable = side_.drops_variable || (is_leaf && !is_used[leaders_[slot]] && !is_used[slot]);
    }
  }

  Vocabulary& vocabulary_;
  const Shape& shape_;
  const ShapeExpander& expander_;
  std::vector<Slot> leaders_;  // of the left side's slots
  RightSide side_;
  Map<std::tuple<Operator, Slot, Slot, Slot>, Slot> known_;
  Map<Term, Slot> computed_;
  Map<VariableId, Slot> slots_by_id_;
  std::vector<Ids> sources_;  // by slot: the left slots and the levels that its free variables come from
  Map<Slot, Ids> below_;      // the sources that each level is above
};

Level highest_level(const RightSide::Reach& reach, Slots slots, const TermGraph& source, Tables& tables) {
  Level highest = 0;
  for (const auto& [slot, bound, is_level] : reach) {
    if (is_level) {
      highest = std::max(highest, source.level_at(slots[slot]));
      continue;
    }
    const VariableSet free = tables.free(slots[slot]);
    if (free.empty()) continue;
    const auto counts = [&, &bound = bound](VariableId id) {
      return offset_of(id) == named_offset || std::ranges::none_of(bound, [&](Slot level) {
               return source.level_at(slots[level]) == level_of(id);
             });
    };
    if (counts(free.last())) {
      highest = std::max(highest, level_of(free.last()));
    } else if (level_of(free.last()) > highest + 1) {
      free.any_of([&](VariableId id) {
        if (counts(id)) highest = std::max(highest, level_of(id));
        return false;
      });
    }
  }
  return highest;
}

}  // namespace

RightSide compile_right_side(Vocabulary& vocabulary, const Shape& shape, const ShapeExpander& expander,
                             Term term) {
  return RightSideCompiler(vocabulary, shape, expander).compile(term);
}

void run_step(const RightSide::Step& step, Batch& batch, TermGraph& source, Tables& tables,
              Substitution& substitution) {
  if (step.kind == Step::Kind::Add) return batch.add(source.graph, step.result, step.node);
  SmallVector<Substitution::Replacement> replacements;
  for (std::size_t row = 0; row < batch.size(); ++row) {
    const Slots slots = batch.row(row);
    if (step.kind == Step::Kind::Level) {
      batch[step.result][row] = source.level(highest_level(step.reach, slots, source, tables) + 1);
      continue;
    }
    replacements.clear();
    for (const RightSide::Argument& each : step.arguments) {
      const Level level = source.level_at(slots[each.level]);
      const bool is_hidden = std::ranges::any_of(
          each.inside, [&](Slot inner) { return source.level_at(slots[inner]) <= level; });
      if (is_hidden || source.graph.lookup({each.variable, slots[each.level]}) == slots[each.value]) continue;
      replacements.push_back({level, each.position, source.vocabulary[each.variable].type, slots[each.value],
                              highest_level(each.reach, slots, source, tables), each.value});
    }
    const Substitution::Copy copy = substitution.apply(slots[step.node.first], replacements);
    batch[step.result][row] = copy.id;
    batch[step.specimen][row] = copy.specimen;
  }
}

}  // namespace rewrite::egraph
