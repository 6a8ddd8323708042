// The part of the Matcher that lines a pattern up with a node and its lists.
#include <algorithm>

#include "front/program.hpp"
#include "front/resolver.hpp"
#include "ir/substitute.hpp"
#include "match/matcher.hpp"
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

}  // namespace

bool Matcher::node(const Pattern& pattern, Term term, Place place) {
  const Term source = pattern.source;
  if (!term.is(source.kind())) {
    const bool hidden = (term.is(Kind::Let) || term.is(Kind::Unpack)) && !term[0].is_pure();
    return missed(hidden ? Cause::Effect : Cause::Shape, &pattern, term);
  }
  if (term != match.root && place.inside == nullptr && traps_itself(term)) trail.traps.push_back(term);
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
  if (!binders(pattern.binders, term, place, term.is(Kind::Join), counts))
    return missed(Cause::Shape, &pattern, term);
  const std::size_t regions = operands.size() - term.strict_count();
  if (!list(parts.first(parts.size() - regions), operands.first(term.strict_count()), place,
            term.is(Kind::Loop) ? &counts : nullptr)) {
    return missed(Cause::Shape, &pattern, term);
  }
  place.strict = false;
  place.region_of = term;
  return list(parts.last(regions), operands.last(regions), place);
}

// The names are known to agree.
bool Matcher::calls_the_same(Term pattern, const Function& callee) {
  const Function& wanted = pattern.callee();
  if (!wanted.argument.is_generic()) return &wanted == &callee;
  const Origin origin = match.rule->rule->origin;
  if (origin == Origin::Library) return callee.declaration->is_library();
  return !program_.declared.overloads.declared_by_user(callee.name) ||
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
  const std::size_t peeled = trail.peeled.size();
  if (const Term value = look(any, tuple, inside); value.is(Kind::Tuple))
    return list(patterns, value.operands(), inside);
  trail.peeled.resize(peeled);

  const bool in_place = is_trivial(tuple);
  if (!in_place && (!place.strict || place.owner)) return false;
  static const Symbol name("part");
  Terms parts;
  for (const Type type : tuple.type().operands()) {
    parts.push_back(in_place ? graph_.get(tuple, parts.size()) : graph_.variable_for(tuple, name, type));
  }
  if (!in_place) trail.peeled.push_back({graph_.unpack(parts, tuple, graph_.tuple({})), -1, true});
  return list(patterns, lists_.emplace_back(std::move(parts)), place);
}

// Shares out the items that the fixed patterns leave among the `...`.
bool Matcher::divide(std::size_t repeats, std::size_t fixed, std::size_t available, Counts& counts) {
  if (repeats == 0 ? available != fixed : available < fixed) return false;
  postpones_ = postpones_ || repeats > 1;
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
      if (repeating && !sequence(pattern, terms.subspan(next, count), place)) return false;
      next += count;
    }
    if (repeats == 0) break;
  }
  return true;
}

bool Matcher::sequence(const Pattern& repeat, Slice<Term> terms, Place place) {
  const Pattern& each = repeat.operands[0];
  if (postpones_ && each.sort == Sort::Capture && match.parameter(each.slot).is_sequence &&
      (counted_ & slot_bit(each.slot)) == 0 && !match.slot(each.slot).bound) {
    match.slot(each.slot).length = terms.size();
    counted_ |= slot_bit(each.slot);
    postponed_.push_back({&repeat, terms, place});
    return ask_early();
  }
  for (const Assign restored(repetition_, 0); repetition_ < terms.size(); ++repetition_) {
    if (!term(each, terms[repetition_], place)) return false;
  }
  return finish_sequences(repeat, terms.size()) && ask_early();
}

// Several parameters and one that is their tuple match each other, except in a rule on definitions.
bool Matcher::lambda(const Pattern& pattern, Term term, Place place) {
  const Slice<PatternBinder> wanted = pattern.binders;
  const bool exact = wanted.size() == term.binders().size() ||
                     std::ranges::any_of(wanted, &PatternBinder::is_sequence) ||
                     (match.rule->rule->on_definition && term == match.root);
  const Type argument = term.type()[0];
  if (!exact && wanted.size() == 1) {
    if (!has_type(wanted[0].variable.type(), argument, &pattern, term)) return false;
    bind(wanted[0], term.binders(), term, place);
  } else {
    Term spelled = term;
    if (!exact && term.binders().size() == 1 && argument.is(TypeKind::Tuple) &&
        argument.size() == wanted.size()) {
      Terms variables;
      for (const PatternBinder& binder : wanted)
        variables.push_back(graph_.variable(binder.variable.name(), argument[variables.size()]));
      spelled = graph_.lambda(variables,
                              substitute(graph_, term.body(), term.binders(), {graph_.tuple(variables)}));
    }
    if (Counts counts; !binders(wanted, spelled, place, true, counts))
      return missed(Cause::Shape, &pattern, term);
    term = spelled;
  }
  place.strict = false;
  return this->term(pattern.operands[0], term.body(), place);
}

bool Matcher::binders(Slice<PatternBinder> patterns, Term owner, Place place, bool typed, Counts& counts) {
  Slice<Term> variables = owner.binders();
  const auto repeats = static_cast<std::size_t>(std::ranges::count_if(patterns, &PatternBinder::is_sequence));
  if (!divide(repeats, patterns.size() - repeats, variables.size(), counts)) return false;
  std::size_t repeat = 0;
  for (const PatternBinder& binder : patterns) {
    const Slice<Term> taken = variables.first(binder.is_sequence ? counts[repeat++] : 1);
    variables = variables.subspan(taken.size());
    bind(binder, taken, owner, place);
    const Type wanted = binder.variable.type();
    if (!typed || wanted.is(TypeKind::Label)) continue;
    if (binder.is_sequence && postpones_) {
      postponed_.push_back({nullptr, taken, place, binder.variable});
      continue;
    }
    const bool agrees = binder.is_sequence ? has_types(wanted, types_of(taken))
                                           : has_type(wanted, taken[0].type(), nullptr, taken[0]);
    if (!agrees) return false;
  }
  return true;
}

}  // namespace rewrite
