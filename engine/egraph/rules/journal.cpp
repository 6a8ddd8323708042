#include "egraph/rules/journal.hpp"

#include "match/matcher.hpp"
#include "match/rule_index.hpp"

namespace rewrite::egraph {

void Journal::add(Entry entry, const Shape& shape, Slots slots) {
  const ClassId root = slots[Query::root];
  if (entry.rule->with_form != nullptr) matched_.emplace(entry.rule, root);
  if (entry.miss && (!observer_.explains(*entry.rule) || !source_.place_of(root) ||
                     !missed_.insert({entry.rule, root, entry.miss->cause}).second))
    return;
  const std::size_t filled = entry.result != no_class ? entry.parts->size() : shape.parts.size();
  for (Slot slot = 0; slot < filled; ++slot) entry.classes.push_back(slots[slot]);
  const Node& matched = shape.query.atoms[0].node;
  entry.root = matched.mapped([&](Slot slot) { return slots[slot]; });
  entries_.push_back(std::move(entry));
}

void Journal::flush() {
  for (const Entry& entry : std::exchange(entries_, {})) {
    const ClassId root = entry.classes[Query::root];
    const Term before = shown(entry, Query::root);
    if (entry.miss) {
      observer_.missed(*entry.rule, before, *entry.miss);
      continue;
    }
    observer_.fired(*entry.rule, before, shown(entry, entry.result));
    if (observer_.explains(*entry.rule)) findings_.push_back({entry.rule, before, root, entry.root});
  }
}

Term Journal::shown(const Entry& entry, Slot slot) {
  const ClassId root = entry.classes[Query::root];
  const Term term = term_at(entry, slot, source_.place_of(root));
  if (!observer_.explains(*entry.rule)) return term;
  // What a rule has made was written nowhere, but its parts were.
  const WrittenBinder* around = source_.binder_around(root);
  for (const ClassId part : entry.classes) {
    if (around == nullptr && !source_.place_of(root)) around = source_.binder_around(part);
  }
  return names_.restore(term, around);
}

Term Journal::term_at(const Entry& entry, Slot slot, Position at) {
  const Part& part = (*entry.parts)[slot];
  if (part.op == no_operator) return witnesses_.of(source_.graph.find(entry.classes[slot]));
  Terms operands;
  for (const Slot operand : part.operands) operands.push_back(term_at(entry, operand, at));
  return witnesses_.make(part.op, operands, at);
}

void Journal::explain_shapes(CompiledRule rule, Tables& tables) {
  const Form* with = rule.rule->with_form;
  if (with != nullptr) rule.left = Pattern(rule.left.operands[0].operands[0]);  // see Rule::left
  Set<ClassId> matched;
  for (const auto& [tried, id] : matched_) {
    if (tried == rule.rule) matched.insert(source_.graph.find(id));
  }
  const Scope none;
  Matcher matcher(source_.program, none);
  matcher.explains = true;
  for (const auto& [node, owner, stamp] : tables.members()) {
    const Meaning& meaning = source_.vocabulary[node.op];
    const Position at = source_.place_of(owner);
    if (!at || !meaning.term || meaning.is_fixed || !has_head(meaning.term, rule.left)) continue;
    Terms operands;
    for (const ClassId operand : tables.operands_of(node)) operands.push_back(witnesses_.of(operand));
    const Term term = names_.restore(witnesses_.make(node.op, operands, at), source_.binder_around(owner));
    if (!matcher.first(rule, term)) {
      observer_.missed(*rule.rule, term, matcher.miss);
    } else if (with != nullptr && !matched.contains(owner)) {
      observer_.missed(*rule.rule, term,
                       {.cause = Miss::Cause::Guard, .detail = ":with " + to_string(*with)});
    }
  }
}

}  // namespace rewrite::egraph
