#include "egraph/rules/class_rule.hpp"

#include <numeric>

#include "egraph/rules/inference.hpp"
#include "egraph/rules/pricing.hpp"
#include "eval/format.hpp"
#include "front/program.hpp"

namespace rewrite::egraph {

Workshop::Workshop(TermGraph& graph, const RewriteContext& given, const ClassIndex& index, Ledger* proofs)
    : source(graph),
      context(given),
      ledger(proofs),
      tables(graph),
      witnesses(graph, tables),
      substitution(graph, tables, proofs != nullptr ? &proofs->specimens : nullptr),
      calculator(graph, tables, witnesses, index),
      company(graph, tables, index),
      recursion(given.function) {
  if (given.observer != nullptr && given.observer->wants_terms())
    journal.emplace(graph, witnesses, *given.observer);
}

Workshop::~Workshop() = default;

ClassRule::ClassRule(Workshop& workshop, const Specialiser& specialiser, Shape shape, Match match)
    : workshop_(workshop),
      shape_(std::move(shape)),
      match_(kept(std::move(match), workshop.source.program.graph)),
      rule_(*match_.rule->rule),
      tests_(expand_guard(specialiser, shape_, match_)) {
  const bool is_explained = workshop.journal && workshop.context.observer->explains(rule_);
  Query& query = shape_.query;
  looks_further = !query.other_roots.empty();  // at the binders around them
  for (const ScopeTest& test : shape_.tests) query.conditions.push_back(test.slots());
  for (const Test& test : tests_) {
    Needs needs;
    needs.add(test.formula);
    if (needs.everything || is_explained) {
      needs.slots.resize(query.slots - Query::root);
      std::iota(needs.slots.begin(), needs.slots.end(), Query::root);
    }
    if (needs.slots.empty())
      can_fire_ = can_fire_ && workshop.calculator.value(test.formula, {}).value_or(Value()).boolean();
    query.conditions.push_back(std::move(needs.slots));
    looks_further = looks_further || needs.looks_further;
  }
  for (const SmallVector<Slot>& needs : query.conditions)
    answers_.push_back({.classes = SmallVector<ClassId>(needs.size())});
}

std::vector<ClassRule::Test> ClassRule::expand_guard(const Specialiser& specialiser, const Shape& shape,
                                                     Match match) {
  std::vector<Test> tests;
  if (match.rule->conditions.empty()) return tests;
  ShapeExpander expander(
      workshop_.source, shape, match, workshop_.context, [&](const Pattern& pattern, Term subject) {
        return std::make_shared<std::vector<Shape>>(specialiser.shapes_within(pattern, subject));
      });
  for (const Condition& condition : match.rule->conditions)
    tests.push_back({expander.condition(condition.test), condition.form});
  return tests;
}

void ClassRule::revisit(const Specialiser& specialiser, const Match& match) {
  if (looks_further)
    tests_ = expand_guard(specialiser, specialiser.shape(), kept(match, workshop_.source.program.graph));
}

bool ClassRule::holds(std::size_t condition, Slots slots) {
  Answer& last = answers_[condition];
  const Stamp now = workshop_.source.graph.now();
  bool is_same = std::exchange(last.asked, now) == now;
  ClassId* known = last.classes.data();
  for (const Slot slot : shape_.query.conditions[condition])
    is_same &= std::exchange(*known++, slots[slot]) == slots[slot];
  if (!is_same) last.holds = ask(condition, slots);
  return last.holds;
}

bool ClassRule::ask(std::size_t condition, Slots slots) {
  if (condition < shape_.tests.size())
    return shape_.tests[condition].holds(slots, workshop_.source, workshop_.tables);
  const Test& test = tests_[condition - shape_.tests.size()];
  const std::optional<Value> value = workshop_.calculator.value(test.formula, slots);
  if (value && value->boolean()) return true;
  return workshop_.journal && workshop_.context.observer->explains(rule_) &&
         missed(slots, Miss::Cause::Guard, to_string(*test.form),
                workshop_.calculator.facts_read(test.formula, slots));
}

bool ClassRule::missed(Slots slots, Miss::Cause cause, std::string detail, std::vector<FactRead> facts) {
  if (workshop_.journal)
    workshop_.journal->add(
        {.rule = &rule_,
         .parts = &shape_.parts,
         .miss = Miss{cause, Miss::whole_pattern, {}, {}, std::move(detail), std::move(facts)}},
        shape_, slots);
  return false;
}

std::size_t ClassRule::apply(Batch& batch) {
  const Expansion& first = expansion_for(batch.row(0));
  if (static_slots_.empty()) return apply(first, batch);

  std::vector<Trie::Register> columns(shape_.query.slots);
  for (Slot slot = 0; slot < columns.size(); ++slot) columns[slot] = slot * Batch::capacity;
  Batch one(std::move(columns));
  std::size_t news = 0;
  for (std::size_t row = 0; row < batch.size(); ++row) {
    one.push(batch.row(row).cells);
    news += apply(expansion_for(batch.row(row)), one);
    one.clear();
  }
  return news;
}

const ClassRule::Expansion& ClassRule::expansion_for(Slots slots) {
  SmallVector<ClassId> key;
  for (const Slot slot : static_slots_)
    key.push_back(workshop_.tables.value(slots[slot]) != nullptr ? slots[slot] : no_class);
  if (const auto known = expansions_.find(key); known != expansions_.end()) return known->second;

  TermGraph& source = workshop_.source;
  Match match = match_;
  ShapeExpander expander(source, shape_, match, workshop_.context,
                         [](const Pattern& pattern, Term /*subject*/) -> std::shared_ptr<std::vector<Shape>> {
                           fail(pattern.source.position(), "a pattern can be asked about only in a guard");
                         });
  for (const Slot slot : static_slots_) {
    const Term hole = shape_.holes[slot].variable;
    const Value* value = workshop_.tables.value(slots[slot]);
    const std::optional<Term> constant =
        value != nullptr ? to_term(source.program, *value, hole.type()) : std::nullopt;
    expander.constants[hole] = constant.value_or(hole);
  }

  Expansion expansion;
  try {
    const Term term = expander.right_side();
    const Type type = shape_.holes[Query::root].variable.type();
    if (const Function* callee = workshop_.recursion.first_among(expander.called)) {
      expansion.refusal = {.cause = Miss::Cause::Recursion,
                           .detail = fmt::format("the right side calls `{}`", callee->name.text())};
    } else if (has_any(term.traits() | term.latent(), impure_traits)) {
      expansion.refusal = {.cause = Miss::Cause::Effect,
                           .detail = "the result could add a trap or an effect"};
    } else if (!fits(term.type(), type)) {
      fail({}, "it would be {}, not {}", to_string(term.type()), to_string(type));
    } else {
      expansion.side = compile_right_side(source.vocabulary, shape_, expander, term);
      if (Ledger* ledger = workshop_.ledger)
        expansion.law =
            ledger->add_law({*match_.rule, shape_, *expansion.side, formulas_of(*expansion.side)});
    }
  } catch (const LimitError&) {
    throw;
  } catch (const Error& error) {
    expansion.refusal = {.cause = Miss::Cause::Type,
                         .detail = fmt::format("the right side cannot be built: {}", error.what())};
  }
  if (expander.wanted.empty()) return expansions_[key] = std::move(expansion);
  static_slots_.insert(static_slots_.end(), expander.wanted.begin(), expander.wanted.end());
  return expansion_for(slots);
}

std::size_t ClassRule::apply(const Expansion& expansion, Batch& batch) {
  if (!expansion.side) {
    missed(batch.row(0), expansion.refusal.cause, expansion.refusal.detail);
    return 0;
  }
  const RightSide& side = *expansion.side;
  batch.widen(side.parts.size());
  const Batch::Rows one_way = screen(side, batch);
  if (batch.size() == 0 || (workshop_.journal && !workshop_.context.observer->allows(rule_))) return 0;

  const Batch::Rows news = add(side, batch, one_way);
  if (Ledger* ledger = workshop_.ledger)
    ledger->record(expansion.law, batch, news, one_way, formulas_of(side), workshop_.calculator,
                   workshop_.tables);
  if (rule_.subsumes) subsume(side, batch);
  workshop_.has_dropped_variable = workshop_.has_dropped_variable || side.drops_variable;
  for (std::size_t row = 0; workshop_.journal && row < batch.size(); ++row) {
    if (news[row]) {
      workshop_.journal->add({&rule_, &side.parts, side.result}, shape_, batch.row(row));
    } else {
      missed(batch.row(row), Miss::Cause::Known, {});
    }
  }
  return news.count();
}

// Drops the matches that are not to fire, and fills in the constants. Gives those that are replacements.
Batch::Rows ClassRule::screen(const RightSide& side, Batch& batch) {
  TermGraph& source = workshop_.source;
  Tables& tables = workshop_.tables;
  const bool may_trap = !workshop_.ignores_traps && side.hazards.matter(source.vocabulary);
  const bool may_jump = !shape_.tails.empty() && !rule_.moves_effects && source.vocabulary.has_jumps();
  // A copy has no anchors, and so not the order that keeps an update in place.
  const bool may_update = side.binds && source.vocabulary.has(Traits::Updates);
  const bool has_company = !shape_.query.other_roots.empty();
  if (!may_trap && !may_jump && !may_update && !has_company && side.evaluations.empty()) return {};

  Batch::Rows dropped;
  Batch::Rows one_way;
  for (std::size_t row = 0, kept = 0; row < batch.size(); ++row) {
    const Slots slots = batch.row(row);
    const Relation relation = may_trap ? side.hazards.relate(slots, tables) : Relation::Equal;
    const auto evaluates = [&](const RightSide::Evaluation& each) {
      const std::optional<Value> value = workshop_.calculator.computed(each.formula, slots);
      return (batch[each.result][row] = value ? source.add_constant(*value, each.type) : no_class) !=
             no_class;
    };
    bool fires = true;
    if (has_company && !workshop_.company.is_kept(shape_.query, slots)) {
      fires = missed(slots, Miss::Cause::Guard, ":with " + to_string(*rule_.with_form));
    } else if (relation == Relation::Refused) {
      fires = missed(slots, Miss::Cause::Effect, "the result could add a trap or lose an assert");
    } else if ((may_jump &&
                std::ranges::any_of(shape_.tails, [&](Slot slot) { return tables.jumps(slots[slot]); })) ||
               (may_update && tables.has(slots[Query::root], Traits::Updates))) {
      fires = missed(slots, Miss::Cause::Effect, "a jump or an update is in the way");
    } else if (const auto failed = std::ranges::find_if_not(side.evaluations, evaluates);
               failed != side.evaluations.end()) {
      fires = workshop_.journal &&
              missed(slots, Miss::Cause::Type, "the operand of `$eval` has no constant value",
                     workshop_.calculator.facts_read(failed->formula, slots));
    }
    dropped[row] = !fires;
    if (fires) one_way[kept++] = relation == Relation::Replaces;
  }
  batch.drop(dropped);
  return one_way;
}

// A node that the rule has only made again, as a swap does of `(add x x)`, is left alone.
void ClassRule::subsume(const RightSide& side, Batch& batch) {
  const auto made = std::ranges::find(side.steps, side.result, &RightSide::Step::result);
  for (std::size_t row = 0; side.result != Query::root && row < batch.size(); ++row) {
    const auto filled = [&](const Node& node) {
      return node.mapped([&](Slot slot) { return batch[slot][row]; });
    };
    const Node matched = filled(shape_.query.atoms[0].node);
    if (made == side.steps.end() || filled(made->node) != matched) workshop_.source.graph.subsume(matched);
  }
}

SmallVector<const Formula*> ClassRule::formulas_of(const RightSide& side) const {
  SmallVector<const Formula*> formulas;
  for (const Test& test : tests_) formulas.push_back(&test.formula);
  for (const RightSide::Evaluation& each : side.evaluations) formulas.push_back(&each.formula);
  return formulas;
}

Batch::Rows ClassRule::add(const RightSide& side, Batch& batch, Batch::Rows one_way) {
  EGraph& graph = workshop_.source.graph;
  for (const RightSide::Step& step : side.steps) {
    // The root goes straight into the matched class, which spares it one of its own.
    if (step.result == side.result && step.kind == RightSide::Step::Kind::Add && one_way.none())
      return batch.add_to_root(graph, step.node);
    run_step(step, batch, workshop_.source, workshop_.tables, workshop_.substitution);
  }
  Batch::Rows news;
  for (std::size_t row = 0; row < batch.size(); ++row) {
    const ClassId matched = batch[Query::root][row];
    const ClassId result = batch[side.result][row];
    news[row] = one_way[row] ? workshop_.replacements.add(graph.find(matched), graph.find(result))
                             : graph.merge(matched, result);
  }
  return news;
}

}  // namespace rewrite::egraph
