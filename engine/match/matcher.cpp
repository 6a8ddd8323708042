#include "match/matcher.hpp"

#include <algorithm>
#include <ranges>

#include "front/program.hpp"
#include "ir/asserts.hpp"
#include "ir/substitute.hpp"

namespace rewrite {
namespace {

using Sort = Pattern::Sort;
using Cause = Miss::Cause;

constexpr std::size_t most_early_conditions = 64;

// Whether the term is a let behind which there is more than a bare variable.
bool binds_needed_work(Term term) {
  if (!term.is(Kind::Let) || term[0].is_atom() || term[0].is(Kind::Get) || term[0].is(Kind::Tuple))
    return false;
  return term.uses_of_own().any;
}

}  // namespace

Matcher::Matcher(Program& program, const Scope& scope, Judge judge)
    : program_(program), graph_(program.graph), scope_(scope), judge_(std::move(judge)), views_(graph_) {}

Matcher::~Matcher() = default;

bool Matcher::first(const CompiledRule& rule, Term term) {
  match.rule = &rule;
  if (std::exchange(subject_, term) != term) views_.clear();
  pattern_ = &rule.left;
  if (explains) miss = {.progress = -1};
  choices_.clear();
  return search();
}

bool Matcher::first_within(const Matcher& outer, const Pattern& pattern, Term subject, Place place) {
  start_ = place;
  match.rule = outer.match.rule;
  outer_ = &outer;
  pattern_ = &pattern;
  subject_ = subject;
  choices_.clear();
  return search();
}

bool Matcher::next() { return advance() && search(); }

bool Matcher::matches_too(const Pattern& pattern, Term subject, Place place) {
  if (!inner_) inner_ = std::make_unique<Matcher>(program_, scope_);
  return inner_->first_within(*this, pattern, subject, place);
}

bool Matcher::admits_callee(const CompiledRule& rule, Term call) {
  match.rule = &rule;
  match.root = call;
  clear();
  const Pattern& pattern = without_names(rule.left);
  match.slot(pattern.slot).elements.push_back({.term = call, .sort = Sort::NamedCall});
  return has_callee_type(pattern, call) && satisfies(match.types, rule.rule->constraints) &&
         std::ranges::all_of(rule.conditions, [&](const Condition& each) {
           return !each.is_of_callee || each.needs != slot_bit(pattern.slot) || judge_(each);
         });
}

// Backtracking by replay: the match runs again with the last open choice moved on, as on an odometer.
bool Matcher::search() {
  do {
    if (attempt()) return true;
  } while (advance());
  return false;
}

bool Matcher::advance() {
  while (!choices_.empty() && ++choices_.back().taken == choices_.back().count) choices_.pop_back();
  return !choices_.empty();
}

std::size_t Matcher::choose(std::size_t count) {
  if (next_choice_ == choices_.size()) choices_.push_back({0, count});
  return choices_[next_choice_++].taken;
}

void Matcher::clear() {
  if (match.slots.size() < match.rule->uses.size()) match.slots.resize(match.rule->uses.size());
  if (match.binders.size() < match.rule->binders.size()) match.binders.resize(match.rule->binders.size());
  for (Match::Slot& slot : std::span(match.slots).first(match.rule->uses.size())) {
    slot.elements.clear();
    slot.bound = false;
  }
  std::fill_n(match.binders.begin(), match.rule->binders.size(), Match::Binder());
  match.types.clear();
  trail.peeled.clear();
  if (outer_ != nullptr) {
    match.types = outer_->match.types;
    trail.peeled = outer_->trail.peeled;
  }
  trail.checked.clear();
  trail.traps.clear();
  postponed_.clear();
  bound_binders_.clear();
  if (outer_ != nullptr && start_.inside != nullptr) {
    match.binders = outer_->match.binders;
    bound_binders_ = outer_->bound_binders_;
  }
  if (!lists_.empty()) lists_.clear();
  postpones_ = false;
  next_choice_ = bound_ = counted_ = asked_ = 0;
  progress_ = 0;
}

bool Matcher::attempt() {
  clear();
  const Term subject = restart(*pattern_, subject_);
  if (outer_ == nullptr) match.root = subject;
  if (!subject || !term(*pattern_, subject, start_)) return false;
  postpones_ = false;
  if (!std::ranges::all_of(postponed_, [&](const Postponed& work) { return resume(work); })) return false;
  return outer_ != nullptr || (types_agree() && ask_rest());
}

bool Matcher::resume(const Postponed& work) {
  if (work.pattern == nullptr) return has_types(work.subject.type(), types_of(work.terms));
  if (work.pattern->sort == Sort::Repeat) return sequence(*work.pattern, work.terms, work.place);
  return has_body_type(*work.pattern, work.terms, work.subject);
}

// To explain a miss, the whole pattern goes first.
bool Matcher::ask_early() {
  if (!judge_ || explains) return true;
  const std::vector<Condition>& conditions = match.rule->conditions;
  for (std::size_t i = 0; i < std::min(conditions.size(), most_early_conditions); ++i) {
    const Condition& condition = conditions[i];
    const bool is_ready =
        condition.is_early && (condition.needs & ~bound_) == 0 && (condition.counts & ~counted_) == 0;
    if (!is_ready || (asked_ >> i & 1U) != 0) continue;
    if (!judge_(condition)) return false;
    asked_ |= std::uint64_t{1} << i;
  }
  return true;
}

bool Matcher::ask_rest() {
  const std::vector<Condition>& conditions = match.rule->conditions;
  for (std::size_t i = 0; judge_ && i < conditions.size(); ++i) {
    const bool is_asked = i < most_early_conditions && (asked_ >> i & 1U) != 0;
    if (!is_asked && !judge_(conditions[i])) return false;
  }
  return true;
}

bool Matcher::missed(Cause cause, const Pattern* pattern, Term term) {
  if (explains && progress_ > miss.progress)
    miss = {cause, progress_, pattern != nullptr ? pattern->source : Term(), term};
  return false;
}

bool Matcher::term(const Pattern& pattern, Term term, Place place) {
  ++progress_;
  switch (pattern.sort) {
    case Sort::Wildcard: return keeps_asserts(pattern, captured(term, place), -1);
    case Sort::Form: return form(pattern, term, place);
    case Sort::Capture: return capture(pattern, term, place);
    case Sort::Abstraction: return abstraction(pattern, term, place);
    case Sort::Bound: return bound(pattern, term, place);
    default: break;
  }
  term = look(without_names(pattern), term, place);
  if (!term) return false;
  switch (pattern.sort) {
    case Sort::NamedCall: return named_call(pattern, term, place);
    case Sort::Component:
      if (!term.is(Kind::Get)) return missed(Cause::Shape, &pattern, term);
      return this->term(pattern.operands[1], term[0], place) &&
             this->term(pattern.operands[0], graph_.integer(static_cast<std::int64_t>(term.component())),
                        place);
    case Sort::As:
      if (pattern.slot < 0 && !may_unify(pattern.source.type(), term.type()))
        return missed_type(pattern.source.type(), term.type(), &pattern, term);
      return named(pattern, term, place);
    default: return node(pattern, term, place);
  }
}

// `(as NAME PATTERN)`. If the right side has the whole, it has the asserts of the parts.
bool Matcher::named(const Pattern& pattern, Term term, Place place) {
  const std::size_t checked = trail.checked.size();
  if (!this->term(pattern.operands[0], term, place)) return false;
  if (pattern.slot < 0) return true;
  if (outer_ == nullptr && match.use(pattern.slot).placed) trail.checked.resize(checked);
  return capture(pattern, term, place);
}

// Goes through pure lets, asserts and let-bound variables to the node that the pattern is about.
Term Matcher::look(const Pattern& pattern, Term term, Place& place) {
  if (term == match.root) return term;
  while (!is_node(pattern, term.kind())) {
    if (term.is(Kind::Variable)) {
      const Term value = look_through_variable(term, place);
      if (!value) break;
      term = value;
      continue;
    }
    const bool binds = term.is(Kind::Let) || term.is(Kind::Unpack);
    // A rule may take a term for what its guard says that it is, and would then lose the assert.
    const bool passes_assert = term.is(Kind::Assert) && place.strict && outer_ == nullptr;
    if (!binds && !passes_assert) break;
    if (place.owner || !term[0].is_pure() || (!place.strict && term[0].may_assert())) break;
    if (pattern.sort == Sort::Bound && binds_needed_work(term)) break;
    // A rule about a let is tried at each let of a chain, so it cannot afford to look to the end.
    constexpr std::size_t most_under_a_let = 16;
    const bool is_chain = match.root && (match.root.is(Kind::Let) || match.root.is(Kind::Unpack));
    if (is_chain && !place.strict && trail.peeled.size() >= most_under_a_let) break;
    if (term.is(Kind::Unpack) && term[0].is(Kind::Tuple) && is_trivial(term[0])) {
      term = substitute(graph_, term[1], term.binders(), term[0].operands());
      continue;
    }
    trail.peeled.push_back({term, place.lets, place.strict});
    if (!place.strict) place.lets = static_cast<int>(trail.peeled.size()) - 1;
    term = term[1];
  }
  return term;
}

Term Matcher::look_through_variable(Term variable, Place& place) {
  if (place.inside != nullptr && place.inside->lets.contains(variable)) {
    place.shared = true;
    return place.inside->lets.at(variable);
  }
  if (const Scope::Definition* definition = scope_.find(variable)) {
    place = {variable, place.shared || definition->shared};
    return definition->value;
  }
  for (Trail::Peeled& peeled : std::views::reverse(trail.peeled)) {
    const Term let = peeled.node;
    const auto own = std::ranges::find(let.binders(), variable);
    if (own == let.binders().end()) continue;
    const auto allows = [&](Term each) {
      return each == variable ? let[1].uses(each).at_most_once() : !let[1].uses(each).any;
    };
    if (!let[0].is_atom() && (!std::ranges::all_of(let.binders(), allows) || overwrites(let[1], let[0])))
      break;
    if (must_run(let[0]) || delays_assert(let[1], variable, let[0])) break;
    if (let.is(Kind::Unpack) && (!let[1].uses(variable).any || may_update(let[1], let[0].type()))) break;
    peeled.entered = true;
    if (let.is(Kind::Let)) return let[0];
    const auto component = static_cast<std::size_t>(own - let.binders().begin());
    return let[0].is(Kind::Tuple) ? let[0][component] : graph_.get(let[0], component, let.position());
  }
  return {};
}

}  // namespace rewrite
