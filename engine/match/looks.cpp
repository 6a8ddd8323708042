// The part of the Matcher for the patterns that combine others, or look around a term.
#include <algorithm>

#include "match/matcher.hpp"
#include "match/rule_index.hpp"

namespace rewrite {
namespace {

using Cause = Miss::Cause;

const Parts nowhere;

}  // namespace

bool Matcher::form(const Pattern& pattern, Term term, Place place) {
  using enum MetaOperator;
  const Slice<Pattern> parts = pattern.operands;
  switch (pattern.which) {
    case And:
      return this->term(parts[0], term, place) &&
             std::ranges::all_of(parts.subspan(1), [&](const Pattern& other) {
               return this->term(other, term,
                                 looking(place, place.inside != nullptr ? *place.inside : nowhere));
             });
    case Or: return this->term(parts[choose(parts.size())], term, place);
    case Live: {
      const bool is_loop_body =
          place.region_of && place.region_of.is(Kind::Loop) && place.region_of.body() == term;
      return this->term(parts[0], is_loop_body ? views().live(place.region_of).body() : views().live(term),
                        place);
    }
    default: break;
  }

  // The others take nothing from the term, as `_` does.
  if (!keeps_asserts(pattern, captured(term, place), -1)) return false;
  switch (pattern.which) {
    case Unless:
      return !matches_too(parts[0], term, looking(place, nowhere)) || missed(Cause::Shape, &pattern, term);
    case Somewhere: return one_of(pattern, views().all(term), place);
    case Reaches: return one_of(pattern, views().reached(term), place);
    case Runs: return one_of(pattern, views().certain(term), place);
    default: return port(pattern, place);
  }
}

Matcher::Place Matcher::looking(Place place, const Parts& parts) {
  place.strict = false;
  place.lets = -1;
  place.inside = &parts;
  if (!place.within) place.within = parts.whole;
  return place;
}

bool Matcher::one_of(const Pattern& pattern, const Parts& parts, Place place) {
  const Pattern& wanted = pattern.operands[0];
  const Match::Slot* known = wanted.sort == Pattern::Sort::Capture ? bound_slot(wanted.slot) : nullptr;
  const Slice<Term> terms = known != nullptr && known->elements.size() == 1
                                ? parts.like(known->elements[0].term)
                                : Slice<Term>(parts.terms);
  if (terms.empty()) return missed(Cause::Shape, &pattern, parts.whole);
  choose(terms.size());
  // The parts with another head would fail at once, so the search need not come back for each.
  std::size_t& taken = choices_[next_choice_ - 1].taken;
  while (taken + 1 < terms.size() && !has_head(terms[taken], wanted)) ++taken;
  const Term part = terms[taken];
  if (!has_head(part, wanted)) return missed(Cause::Shape, &pattern, parts.whole);
  return term(wanted, part, looking(place, parts));
}

// `($passes v PATTERN)` or `($twin v PATTERN)`. See Note [Ports].
bool Matcher::port(const Pattern& pattern, Place place) {
  const Match::Binder& binder = match.binders[static_cast<std::size_t>(pattern.operands[0].slot)];
  const Pattern& wanted = pattern.operands[1];
  const Term owner = binder.owner;
  const auto position = static_cast<std::size_t>(binder.variables.data() - owner.binders().data());
  if (pattern.which == MetaOperator::Twin) {
    const Term twin = owner.is(Kind::Loop) ? views().twin(owner, position - 1) : Term();
    return twin ? term(wanted, twin, looking(place, nowhere))
                : missed(Cause::Shape, &pattern, binder.variables[0]);
  }

  const Parts* sources = views().sources(owner);
  if (sources == nullptr) return missed(Cause::Shape, &pattern, owner);
  place = looking(place, *sources);
  // Any one of them may give the pattern's variables their values, which then hold for them all.
  if (!sources->terms.empty() && binds_more(wanted) &&
      (!term(wanted, sources->terms[choose(sources->terms.size())][position], place) || binds_more(wanted)))
    return false;
  return std::ranges::all_of(sources->terms, [&](Term source) {
    return matches_too(wanted, source[position], place) || missed(Cause::Shape, &wanted, source[position]);
  });
}

bool Matcher::binds_more(const Pattern& pattern) const {
  if (is_form(pattern, MetaOperator::Unless)) return false;
  return (pattern.sort != Pattern::Sort::Bound && pattern.slot >= 0 && bound_slot(pattern.slot) == nullptr) ||
         std::ranges::any_of(pattern.operands, [&](const Pattern& each) { return binds_more(each); });
}

std::size_t Matcher::count_matches(const Pattern& pattern, Term subject) {
  const Parts& parts = views().all(subject);
  return static_cast<std::size_t>(std::ranges::count_if(parts.terms, [&](Term part) {
    return has_head(part, pattern) && matches_too(pattern, part, looking({}, parts));
  }));
}

}  // namespace rewrite
