#include "egraph/rules/traps.hpp"

#include <algorithm>
#include <array>

namespace rewrite::egraph {
namespace {

// A truth table over the first six conditions that a rule's `if`s test.
using Cases = std::uint64_t;
constexpr Cases always = ~Cases{0};
constexpr std::array<Cases, 6> condition_cases{0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0,
                                               0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};

// When a part is certain to be evaluated, and when it may be.
struct When {
  Cases sure = 0;
  Cases maybe = 0;
};

class Evaluations {
 public:
  Evaluations(const Vocabulary& vocabulary, Slice<Part> parts, Slice<Slot> leaders)
      : vocabulary_(vocabulary), parts_(parts), leaders_(leaders) {}

  std::vector<When> from(Slot root) {
    found_.assign(parts_.size(), When());
    visit(root, {always, always});
    return found_;
  }

  Slot leader(Slot slot) const { return slot < leaders_.size() ? leaders_[slot] : slot; }

  // Whether the conditions can take any values, whatever the others are.
  bool are_independent = true;

 private:
  void visit(Slot slot, When when) {
    When& known = found_[leader(slot)];
    const bool is_news = (when.sure & ~known.sure) != 0 || (when.maybe & ~known.maybe) != 0;
    known = {known.sure | when.sure, known.maybe | when.maybe};
    if (!is_news && slot >= leaders_.size()) return;  // only the right side shares its parts

    const Part& part = parts_[slot];
    const Meaning& meaning = vocabulary_[part.op];
    const std::size_t strict =
        part.is_substitution ? 1 : meaning.strict_count() + (meaning.has_level() ? 1 : 0);
    for (std::size_t i = 0; i < part.operands.size(); ++i) {
      When inside = when;
      const std::optional<Cases> taken =
          meaning.is(Kind::If) && i > 0 ? cases_of(part.operands[0]) : std::nullopt;
      if (taken) {
        const Cases cases = i == 1 ? *taken : ~*taken;
        inside = {when.sure & cases, when.maybe & cases};
      } else if (i >= strict && meaning.role != Meaning::Role::Sequence) {
        inside.sure = 0;
      }
      visit(part.operands[i], inside);
    }
  }

  std::optional<Cases> cases_of(Slot condition) {
    const Meaning& meaning = vocabulary_[parts_[condition].op];
    if (meaning.is(Kind::Literal)) return meaning.term.boolean() ? always : 0;
    if (meaning.primitive() == Primitive::Not) {
      const auto inner = cases_of(parts_[condition].operands[0]);
      return inner ? std::optional(~*inner) : std::nullopt;
    }
    are_independent = are_independent && parts_[condition].op == no_operator && condition < leaders_.size();
    const auto index =
        static_cast<std::size_t>(std::ranges::find(conditions_, leader(condition)) - conditions_.begin());
    if (index == condition_cases.size()) return std::nullopt;
    if (index == conditions_.size()) conditions_.push_back(leader(condition));
    return condition_cases[index];
  }

  const Vocabulary& vocabulary_;
  Slice<Part> parts_;
  Slice<Slot> leaders_;
  std::vector<Slot> conditions_;
  std::vector<When> found_;
};

}  // namespace

Hazards::Hazards(const Vocabulary& vocabulary, const Shape& shape, Slice<Part> parts, Slot result) {
  const std::vector<Slot> leaders = shape.query.leaders();
  Evaluations evaluations(vocabulary, parts, leaders);
  const std::vector<When> left = evaluations.from(Query::root);
  const std::vector<When> right = evaluations.from(result);
  for (Slot slot = Query::root; slot < parts.size(); ++slot) {
    const Meaning& meaning = vocabulary[parts[slot].op];
    const bool is_whole = parts[slot].op == no_operator;
    const bool traps_itself = has_any(meaning.traits, Traits::MayTrap);
    if (slot >= leaders.size()) {
      right_traps_ = right_traps_ || (traps_itself && right[slot].maybe != 0);
      continue;
    }
    const When& before = left[slot];
    const When& after = right[slot];
    const Term hole = shape.holes[slot].variable;
    const bool is_alike =
        before.sure == before.maybe && before.sure == after.sure && before.sure == after.maybe;
    if (!hole || (is_alike && !hole.type().holds_function()) || (!is_whole && !traps_itself)) continue;
    changed_.push_back(slot);
    if (hole.type().holds_function()) continue;
    if ((after.sure == always && before.sure != always) ||
        (evaluations.are_independent && (after.sure & ~before.maybe) != 0))
      unguarded_.push_back(slot);
    if (is_whole && (before.sure & ~after.sure) != 0) skipped_.push_back(slot);
  }
}

Relation Hazards::relate(Slots slots, Tables& tables) const {
  const auto any = [&](const std::vector<Slot>& some, Traits traits) {
    return std::ranges::any_of(some, [&](Slot slot) { return tables.has(slots[slot], traits); });
  };
  if (any(unguarded_, Traits::MayTrap) || any(skipped_, Traits::Asserts)) return Relation::Refused;
  return right_traps_ || any(changed_, Traits::MayTrap) ? Relation::Replaces : Relation::Equal;
}

bool Replacements::add(ClassId from, ClassId to) {
  if (from == to || !known_.insert({from, to}).second) return false;
  all_.emplace_back(from, to);
  return true;
}

bool Replacements::settle(EGraph& graph, Tables& tables) {
  known_.clear();
  for (const auto& [from, to] : std::exchange(all_, {})) add(graph.find(from), graph.find(to));
  bool has_merged = false;
  for (const auto& [from, to] : all_) {
    const bool may_trap = tables.has(from, Traits::MayTrap);
    if (may_trap == tables.has(to, Traits::MayTrap) && (!may_trap || known_.contains({to, from})))
      has_merged = graph.merge(from, to) || has_merged;
  }
  return has_merged;
}

void Replacements::add_nodes(TermGraph& source) const {
  for (const auto& [from, to] : all_) source.graph.add_to(from, {source.vocabulary.replacement(), to});
}

}  // namespace rewrite::egraph
