#include "egraph/rules/pricing.hpp"

#include <cmath>

#include "eval/format.hpp"

namespace rewrite::egraph {

bool Pricing::is_wanted(const Probe& probe) const {
  const Vocabulary& vocabulary = workshop_.source.vocabulary;
  const Term root = vocabulary[probe.shape.parts[Query::root].op].term;
  return (probe.type == Type::integer() || probe.type == Type::floating()) && root &&
         !root.is(Kind::Variable) && !vocabulary.costs().is_listed(root);
}

void Pricing::update() {
  workshop_.source.vocabulary.prices().forget_nodes();
  search(true);
  reset_table(priced_by_);
  if (workshop_.journal) workshop_.journal->flush();
}

void Pricing::matched(const Probe& probe, Slots slots) {
  const Node node = probe.shape.query.atoms[0].node.mapped([&](Slot slot) { return slots[slot]; });
  const CompiledRule*& first = priced_by_[node];
  if (first != nullptr && first <= &probe.compiled) return;  // they are elements of one vector
  const std::optional<Value> value = value_at(probe, slots);
  if (!value) return;
  const bool is_integer = probe.type == Type::integer();
  const long double amount = is_integer ? static_cast<long double>(value->integer()) : value->floating();
  if (std::isnan(amount) || amount < 0) {
    const Rule& rule = *probe.compiled.rule;
    std::vector<Note> notes;
    if (const Position at = workshop_.source.place_of(slots[Query::root]))
      notes.push_back({at, "it prices this, or a term that is equal to it"});
    throw LimitError(rule.right_form->position,
                     fmt::format("the cost \"{}\" comes to {}, but a cost is a number that is not negative",
                                 rule.name.text(), to_string(*value)),
                     std::move(notes));
  }
  first = &probe.compiled;
  workshop_.source.vocabulary.prices().set(node, to_cost(amount));
}

}  // namespace rewrite::egraph
