#include "match/matcher.hpp"

#include <algorithm>
#include <ranges>

#include "front/resolver.hpp"
#include "ir/asserts.hpp"
#include "ir/substitute.hpp"
#include "support/assign.hpp"

namespace rewrite {
namespace {

using Sort = Pattern::Sort;
using Cause = Miss::Cause;

std::size_t count_repeats(Slice<Pattern> patterns) {
  return static_cast<std::size_t>(std::ranges::count(patterns, Sort::Repeat, &Pattern::sort));
}

bool traps_itself(Term term) {
  return term.is(Kind::Assert) ||
         (term.primitive() != Primitive::None && has_any(term.callee().traits, Traits::MayTrap));
}

bool has_literal(const Pattern& pattern) {
  return is_node(pattern, Kind::Literal) || std::ranges::any_of(pattern.operands, has_literal);
}

}  // namespace

bool binds_needed_work(Term term) {
  if (!term.is(Kind::Let) || term[0].is_atom() || term[0].is(Kind::Get) || term[0].is(Kind::Tuple))
    return false;
  return term.uses_of_own().any;
}

Term wrap_like(Graph& graph, const Match::Peeled& peeled, Term body) {
  const Term node = peeled.node;
  const auto is_used = [&](Term variable) { return body.uses(variable).any; };
  if (!node.is(Kind::Assert) && !must_run(node[0]) && std::ranges::none_of(node.binders(), is_used))
    return body;
  return graph.rebuild(node, {peeled.entered ? copy(graph, node[0]) : node[0], body}, node.binders());
}

bool Matcher::first(const CompiledRule& rule, Term term) {
  match.rule = &rule;
  match.root = term;
  if (match.slots.size() < rule.uses.size()) match.slots.resize(rule.uses.size());
  if (match.binders.size() < rule.binders.size()) match.binders.resize(rule.binders.size());
  if (explains) miss = {.progress = -1};
  choices_.clear();
  return search();
}

bool Matcher::next() { return advance() && search(); }

// Backtracking by replay: the match runs again with the last open choice moved on, as on an odometer.
bool Matcher::search() {
  do {
    for (Match::Slot& slot : std::span(match.slots).first(match.rule->uses.size())) {
      slot.elements.clear();
      slot.bound = false;
    }
    match.types = {};
    match.variables.clear();
    match.bound_variables.clear();
    match.peeled.clear();
    match.checked.clear();
    match.traps.clear();
    next_choice_ = 0;
    progress_ = 0;
    if (term(match.rule->left, match.root, {}) && types_agree()) return true;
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

bool Matcher::also_matches(const Pattern& pattern, Term subject) {
  Matcher inner(program_, scope_, [](int) { return true; });
  inner.in_guard_ = true;
  // A rule may take the term for the constant that it is said to be, and would then lose the trap.
  inner.stops_at_asserts_ = has_literal(pattern);
  do {
    inner.match = match;
    inner.match.root = {};
    inner.match.bound_variables.clear();
    inner.next_choice_ = 0;
    if (inner.term(pattern, subject, {})) return true;
  } while (inner.advance());
  return false;
}

bool Matcher::missed(Cause cause, const Pattern* pattern, Term term) {
  if (explains && progress_ > miss.progress)
    miss = {cause, progress_, pattern != nullptr ? pattern->source : Term(), term};
  return false;
}

bool Matcher::term(const Pattern& pattern, Term term, Place place) {
  ++progress_;
  switch (pattern.sort) {
    case Sort::Wildcard: return keeps_asserts(pattern, {term, place.owner, place.shared, place.strict}, -1);
    case Sort::Capture: return capture(pattern, term, place);
    case Sort::Abstraction: return abstraction(pattern, term, place);
    case Sort::Bound: return bound(pattern, look(pattern, term, place));
    case Sort::NamedCall: term = look(pattern, term, place); return named_call(pattern, term, place);
    case Sort::Node: term = look(pattern, term, place); return node(pattern, term, place);
    case Sort::Component:
      term = look(pattern, term, place);
      if (!term.is(Kind::Get)) return missed(Cause::Shape, &pattern, term);
      return this->term(pattern.operands[1], term[0], place) &&
             this->term(pattern.operands[0], graph_.integer(static_cast<std::int64_t>(term.component())),
                        place);
    case Sort::As:
      term = look(pattern.operands[0], term, place);
      if (pattern.slot < 0 && !may_unify(pattern.source.type(), term.type()))
        return missed_type(pattern.source.type(), term.type(), &pattern, term);
      return named(pattern, term, place);
    case Sort::Repeat: break;
  }
  return false;
}

// `(as NAME PATTERN)`. If the right side has the whole, it has the asserts of the parts.
bool Matcher::named(const Pattern& pattern, Term term, Place place) {
  const std::size_t checked = match.checked.size();
  if (!this->term(pattern.operands[0], term, place)) return false;
  if (pattern.slot < 0) return true;
  if (!in_guard_ && match.rule->uses[static_cast<std::size_t>(pattern.slot)].placed)
    match.checked.resize(checked);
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
    const bool passes_assert = term.is(Kind::Assert) && place.strict && !stops_at_asserts_;
    if (!binds && !passes_assert) break;
    if (place.owner || !term[0].is_pure() || (!place.strict && term[0].may_assert())) break;
    if (pattern.sort == Sort::Bound && binds_needed_work(term)) break;
    // A rule about a let is tried at each let of a chain, so it cannot afford to look to the end.
    constexpr std::size_t most_under_a_let = 16;
    const bool is_chain = match.root && (match.root.is(Kind::Let) || match.root.is(Kind::Unpack));
    if (is_chain && !place.strict && match.peeled.size() >= most_under_a_let) break;
    if (term.is(Kind::Unpack) && term[0].is(Kind::Tuple) && is_trivial(term[0])) {
      term = substitute(graph_, term[1], term.binders(), term[0].operands());
      continue;
    }
    match.peeled.push_back({term, place.lets, place.strict});
    if (!place.strict) place.lets = static_cast<int>(match.peeled.size()) - 1;
    term = term[1];
  }
  return term;
}

Term Matcher::look_through_variable(Term variable, Place& place) {
  if (const Scope::Definition* definition = scope_.find(variable)) {
    place = {variable, place.shared || definition->shared};
    return definition->value;
  }
  for (Match::Peeled& peeled : std::views::reverse(match.peeled)) {
    const Term let = peeled.node;
    if (!let.is(Kind::Let) || let.binders()[0] != variable) continue;
    if (!let[0].is_atom() && (!let.uses_of_own().at_most_once() || overwrites(let[1], let[0]))) break;
    if (must_run(let[0]) || delays_assert(let[1], variable, let[0])) break;
    peeled.entered = true;
    return let[0];
  }
  return {};
}

bool Matcher::node(const Pattern& pattern, Term term, Place place) {
  const Term source = pattern.source;
  if (!term.is(source.kind())) {
    const bool hidden = (term.is(Kind::Let) || term.is(Kind::Unpack)) && !term[0].is_pure();
    return missed(hidden ? Cause::Effect : Cause::Shape, &pattern, term);
  }
  if (term != match.root && traps_itself(term)) match.traps.push_back(term);
  const Slice<Pattern> parts = pattern.operands;
  const Slice<Term> operands = term.operands();
  switch (term.kind()) {
    case Kind::Literal: return equal(source, term) || missed(Cause::Shape, &pattern, term);
    case Kind::Dummy: return has_type(source.type(), term.type(), &pattern, term);
    case Kind::Lambda: return lambda(pattern, term, place);
    case Kind::Apply:
      return this->term(parts[0], term[0], place) &&
             arguments(parts.subspan(1), operands.subspan(1), place, false);
    case Kind::Get:
      if (source.component() != term.component()) return missed(Cause::Shape, &pattern, term);
      break;
    case Kind::Call:
    case Kind::Stage:
      if (source.callee().name != term.callee().name) return missed(Cause::Shape, &pattern, term);
      if (!calls_the_same(source, term.callee()))
        return missed_type(source.callee().argument, term.callee().argument, &pattern, term);
      return arguments(parts, operands, place, term.callee().declaration->variadic) ||
             missed(Cause::Shape, &pattern, term);
    default: break;
  }

  // A loop's initial values are divided among the `...` as its variables are.
  Counts counts;
  if (!binders(pattern.binders, term.binders(), place, term.is(Kind::Join), counts))
    return missed(Cause::Shape, &pattern, term);
  const std::size_t regions = operands.size() - term.strict_count();
  if (!list(parts.first(parts.size() - regions), operands.first(term.strict_count()), place,
            term.is(Kind::Loop) ? &counts : nullptr)) {
    return missed(Cause::Shape, &pattern, term);
  }
  place.strict = false;
  return list(parts.last(regions), operands.last(regions), place);
}

// The names are known to agree.
bool Matcher::calls_the_same(Term pattern, const Function& callee) {
  const Function& wanted = pattern.callee();
  if (!wanted.argument.is_generic()) return &wanted == &callee;
  const Origin origin = match.rule->rule->origin;
  if (origin == Origin::Library) return callee.declaration->is_library();
  return !program_.resolver().overloads.declared_by_user(callee.name) ||
         program_.resolve(callee.name, callee.argument, origin) == &callee;
}

// `(f a b)` and `(f (tuple a b))` are the same call, in the pattern and in the term.
bool Matcher::arguments(Slice<Pattern> patterns, Slice<Term> operands, Place place, bool variadic) {
  const bool repeats = count_repeats(patterns) > 0;
  if (variadic) return list(patterns, operands, place);
  if (patterns.size() == 1 && !repeats) {
    const bool is_tuple = is_node(patterns[0], Kind::Tuple);
    if (operands.size() == 1)
      return is_tuple ? spread(patterns[0].operands, operands[0], place)
                      : term(patterns[0], operands[0], place);
    return is_tuple ? list(patterns[0].operands, operands, place)
                    : term(patterns[0], graph_.tuple(operands), place);
  }
  const bool is_lone_tuple =
      operands.size() == 1 && operands[0].type().is(TypeKind::Tuple) && operands[0].type().size() != 1;
  if (is_lone_tuple && (!repeats || choose(2) == 1)) return spread(patterns, operands[0], place);
  return list(patterns, operands, place);
}

bool Matcher::spread(Slice<Pattern> patterns, Term tuple, Place place) {
  if (!tuple.type().is(TypeKind::Tuple)) return false;
  static const Pattern any{Sort::Wildcard};
  Place inside = place;
  const std::size_t peeled = match.peeled.size();
  if (const Term value = look(any, tuple, inside); value.is(Kind::Tuple))
    return list(patterns, value.operands(), inside);
  match.peeled.resize(peeled);

  const bool in_place = is_trivial(tuple);
  if (!in_place && (!place.strict || place.owner)) return false;
  static const Symbol name("part");
  Terms parts;
  for (const Type type : tuple.type().operands()) {
    parts.push_back(in_place ? graph_.get(tuple, parts.size()) : graph_.variable_for(tuple, name, type));
  }
  if (!in_place) match.peeled.push_back({graph_.unpack(parts, tuple, graph_.tuple({})), -1, true});
  return list(patterns, parts, place);
}

// Shares out the items that the fixed patterns leave among the `...`.
bool Matcher::divide(std::size_t repeats, std::size_t fixed, std::size_t available, Counts& counts) {
  if (repeats == 0 ? available != fixed : available < fixed) return false;
  std::size_t spare = available - fixed;
  for (std::size_t i = 0; i < repeats; ++i) {
    counts.push_back(i + 1 == repeats ? spare : choose(spare + 1));
    spare -= counts.back();
  }
  return true;
}

bool Matcher::list(Slice<Pattern> patterns, Slice<Term> terms, Place place, const Counts* given) {
  const std::size_t repeats = count_repeats(patterns);
  Counts chosen;
  if (given == nullptr && !divide(repeats, patterns.size() - repeats, terms.size(), chosen)) return false;
  const Counts& counts = given != nullptr ? *given : chosen;

  // The fixed patterns go first, so that a wrong division fails in constant time.
  for (const bool repeating : {false, true}) {
    std::size_t next = 0;
    std::size_t repeat = 0;
    for (const Pattern& pattern : patterns) {
      if (pattern.sort != Sort::Repeat) {
        if (!repeating && !term(pattern, terms[next], place)) return false;
        ++next;
        continue;
      }
      const std::size_t count = counts[repeat++];
      if (repeating) {
        for (const Assign restored(repetition_, 0); repetition_ < count; ++repetition_) {
          if (!term(pattern.operands[0], terms[next + repetition_], place)) return false;
        }
        if (!finish_sequences(pattern, count)) return false;
      }
      next += count;
    }
    if (repeats == 0) break;
  }
  return true;
}

// Several parameters and one that is their tuple match each other, except in a rule on definitions.
bool Matcher::lambda(const Pattern& pattern, Term term, Place place) {
  const Slice<PatternBinder> wanted = pattern.binders;
  const bool exact = wanted.size() == term.binders().size() ||
                     std::ranges::any_of(wanted, &PatternBinder::is_sequence) ||
                     (match.rule->rule->on_definition && term == match.root);
  const Type argument = term.type()[0];
  Term body = term.body();
  Terms variables(term.binders().begin(), term.binders().end());
  if (!exact && wanted.size() == 1) {
    if (!has_type(wanted[0].variable.type(), argument, &pattern, term)) return false;
    bind(wanted[0], variables, place);
  } else {
    if (!exact && variables.size() == 1 && argument.is(TypeKind::Tuple) && argument.size() == wanted.size()) {
      variables.clear();
      for (const PatternBinder& binder : wanted)
        variables.push_back(graph_.variable(binder.variable.name(), argument[variables.size()]));
      body = substitute(graph_, body, term.binders(), {graph_.tuple(variables)});
    }
    if (Counts counts; !binders(wanted, variables, place, true, counts))
      return missed(Cause::Shape, &pattern, term);
  }
  place.strict = false;
  return this->term(pattern.operands[0], body, place);
}

bool Matcher::binders(Slice<PatternBinder> patterns, Slice<Term> variables, Place place, bool typed,
                      Counts& counts) {
  const auto repeats = static_cast<std::size_t>(std::ranges::count_if(patterns, &PatternBinder::is_sequence));
  if (!divide(repeats, patterns.size() - repeats, variables.size(), counts)) return false;
  std::size_t repeat = 0;
  for (const PatternBinder& binder : patterns) {
    const Slice<Term> taken = variables.first(binder.is_sequence ? counts[repeat++] : 1);
    variables = variables.subspan(taken.size());
    bind(binder, taken, place);
    const Type wanted = binder.variable.type();
    if (!typed || wanted.is(TypeKind::Label)) continue;
    const bool agrees = binder.is_sequence ? has_types(wanted, types_of(taken))
                                           : has_type(wanted, taken[0].type(), nullptr, taken[0]);
    if (!agrees) return false;
  }
  return true;
}

}  // namespace rewrite
