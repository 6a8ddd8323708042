#include "prepare/ranges.hpp"

#include <algorithm>

namespace rewrite::backend {
namespace {

// No vector that fits in memory is longer.
constexpr Wide longest_vector = Wide{1} << 56U;
constexpr std::uint32_t largest_compared = 32;

bool is_integer(Term term) { return term.type().is(TypeKind::Integer); }

bool is_binary(Term term) {
  return term.is(Kind::Call) && term.operands().size() == 2 && is_integer(term[0]);
}

}  // namespace

std::vector<BoundsCheck> bounds_checks(Term term) {
  const Primitive primitive = term.primitive();
  if (primitive != Primitive::Index && primitive != Primitive::Set && primitive != Primitive::InBounds)
    return {};
  const std::size_t rank = primitive == Primitive::InBounds ? 1 : rank_of(term.body().type());
  std::vector<BoundsCheck> checks;
  checks.reserve(rank);
  for (std::size_t d = 0; d < rank; ++d) {
    checks.push_back({term, d, term[d], term.body()});
  }
  return checks;
}

void Ranges::restore(Mark mark) {
  known_.restore(mark.inequalities);
  for (; trail_.size() > mark.values; trail_.pop_back()) values_.erase(trail_.back());
}

void Ranges::remember(Key key, Linear value) {
  if (values_.contains(key)) return;
  values_[key] = std::move(value);
  trail_.push_back(key);
}

void Ranges::define(Term variable, Term value) {
  const Type type = variable.type();
  if (is_integer(variable)) remember({variable, whole}, this->value(value));
  if (const auto truth = type.is(TypeKind::Bool) ? decide(value) : std::nullopt)
    remember({variable, whole}, {*truth ? 1 : 0});
  if (module_.sizes.contains(variable) &&
      std::ranges::all_of(module_.sizes.at(variable), [](Range size) { return size.low == size.high; }))
    return;
  for (int d = 0; is_array(type) && d < static_cast<int>(rank_of(type)); ++d)
    remember({variable, d}, this->value(value, d));
}

void Ranges::assume(Term condition, bool truth) {
  int budget = 64;  // conditions that name other conditions could take exponential time
  assume(condition, truth, budget);
}

void Ranges::assume(Term condition, bool truth, int& budget) {
  if (--budget < 0) return;
  condition = flow_.resolve(condition);
  const Primitive primitive = condition.primitive();
  if (condition.size() > 4 * largest_compared || !condition.is_pure()) return;
  if (const auto comparison = comparison_of(condition, truth)) {
    known_.assume(value(comparison->low), value(comparison->high), comparison->gap);
  } else if (primitive == Primitive::Not) {
    assume(condition[0], !truth, budget);
  } else if (primitive == (truth ? Primitive::And : Primitive::Or)) {
    for (const Term operand : condition.operands()) assume(operand, truth, budget);
  } else if ((primitive == Primitive::Eq || primitive == Primitive::Ne) && is_binary(condition)) {
    const Linear a = value(condition[0]);
    const Linear b = value(condition[1]);
    const bool same = (primitive == Primitive::Eq) == truth;
    if (same || known_.proves(a, b)) known_.assume(a, b, same ? 0 : 1);
    if (same || known_.proves(b, a)) known_.assume(b, a, same ? 0 : 1);
  }
}

void Ranges::assume(const BoundsCheck& check) {
  known_.assume({}, value(check.index));
  known_.assume(value(check.index), limit(check), 1);
}

void Ranges::assume_passed(Term call) {
  for (const BoundsCheck& check : bounds_checks(call)) assume(check);
  if (call.primitive() == Primitive::Require) assume(call[0], true);
  if (call.primitive() == Primitive::Extent) known_.assume({}, value(call[0]));
  if (call.primitive() == Primitive::Allocate && call.operands().size() == 1)
    known_.assume(value(call[0]), {longest_vector});
}

void Ranges::assume_invariants(Term loop) {
  const auto head = head_of(loop);
  std::optional<Wide> most_turns;
  std::vector<Counter> counters;
  for (std::size_t i = 0; i < loop.variables().size(); ++i) {
    const Term variable = loop.variables()[i];
    const auto drift = flow_.drift(variable);
    if (drift && is_array(variable.type())) define(variable, loop[i]);
    if (!drift || !is_integer(variable)) continue;
    if (!drift->may_wrap && !drift->rises) known_.assume(value(variable), value(loop[i]));
    if (!drift->may_wrap && !drift->falls) known_.assume(value(loop[i]), value(variable));
    if (!drift->step) continue;
    counters.push_back({variable, value(loop[i]), *drift->step});
    const auto turns = head ? assume_tested(counters.back(), loop, *head) : std::nullopt;
    if (turns) most_turns = std::min(*turns, most_turns.value_or(*turns));
  }
  // A compiler may work out a loop of 2^63 turns in no time, so only a test bounds how far a counter gets.
  for (const Counter& counter : counters) {
    if (!most_turns) break;
    const Interval start = known_.bounds(counter.initial);
    const Interval reach{start.low + std::min<Wide>(counter.step.low, 0) * *most_turns,
                         start.high + std::max<Wide>(counter.step.high, 0) * *most_turns};
    if (!reach.fits()) continue;
    constrain(value(counter.variable), reach);
    if (counter.step.high <= 0) known_.assume(value(counter.variable), counter.initial);
    if (counter.step.low >= 0) known_.assume(counter.initial, value(counter.variable));
  }
}

// For a counter that goes one way: what follows if the loop's test stops it before it wraps. Gives the most
// turns that the loop can then take, if the counter moves in each.
std::optional<Wide> Ranges::assume_tested(const Counter& counter, Term loop, const Head& head) {
  const auto& [variable, initial, step] = counter;
  if ((step.low < 0) == (step.high > 0)) return std::nullopt;
  const bool rises = step.high > 0;
  const Wide longest = rises ? step.high : step.low;
  const Wide shortest = rises ? step.low : step.high;
  const Linear current = value(variable);
  const auto assume_before = [&](const Linear& a, const Linear& b) {
    rises ? known_.assume(a, b) : known_.assume(b, a);
  };
  const auto is_before = [&](const Linear& a, const Linear& b) {
    return rises ? known_.proves(a, b) : known_.proves(b, a);
  };

  // A counter that goes by ones towards the value that ends the loop does not pass it.
  const Term test = head.test;
  if (test.primitive() == (head.goes_on_if ? Primitive::Ne : Primitive::Eq) && is_binary(test) &&
      test[0] == variable && longest == (rises ? 1 : -1) && test[1].is_pure() &&
      std::ranges::none_of(loop.variables(), [&](Term other) { return test[1].uses(other).any; }) &&
      is_before(initial, value(test[1]))) {
    assume_before(current, value(test[1]));
  }
  // By induction it stays short of the end of Integer: by nothing, or for a test such as i + 1 < n by a step.
  for (const Wide margin : {Wide{0}, longest}) {
    const Linear end{(rises ? Interval{}.high : Interval{}.low) - margin};
    if (!is_before(initial, end)) break;
    const Mark before = mark();
    assume_before(initial, current);
    assume_before(current, end);
    assume(test, head.goes_on_if);
    const Interval passing = known_.bounds(current);
    restore(before);
    const Interval start = known_.bounds(initial);
    const Wide last =
        rises ? std::max(passing.high + longest, start.high) : std::min(passing.low + longest, start.low);
    if (!is_before({last}, end)) continue;
    assume_before(initial, current);
    assume_before(current, {last});
    return shortest == 0 ? std::nullopt : std::optional((last - (rises ? start.low : start.high)) / shortest);
  }
  return std::nullopt;
}

std::optional<bool> Ranges::decide(Term condition) {
  if (condition.is(Kind::Literal)) return condition.boolean();
  if (condition.is(Kind::Variable)) {
    const auto known = values_.find(Key{condition, whole});
    return known != values_.end() ? std::optional(known->second.constant != 0) : std::nullopt;
  }
  if (!condition.is_total() || condition.size() > 4 * largest_compared) return std::nullopt;
  const Primitive primitive = condition.primitive();
  if (primitive == Primitive::Not) {
    const auto inner = decide(condition[0]);
    return inner ? std::optional(!*inner) : std::nullopt;
  }
  if ((primitive == Primitive::And || primitive == Primitive::Or) && condition.operands().size() == 2) {
    const bool settles = primitive == Primitive::Or;
    const auto first = decide(condition[0]);
    const auto second = decide(condition[1]);
    return first == settles || second == settles ? settles : first && second ? first : std::nullopt;
  }
  if ((primitive == Primitive::Eq || primitive == Primitive::Ne) && is_binary(condition)) {
    const Linear a = value(condition[0]);
    const Linear b = value(condition[1]);
    if (known_.proves(a, b, 1) || known_.proves(b, a, 1)) return primitive == Primitive::Ne;
    if (known_.proves(a, b) && known_.proves(b, a)) return primitive == Primitive::Eq;
  }
  for (const bool truth : {true, false}) {
    const auto order = comparison_of(condition, truth);
    if (order && known_.proves(value(order->low), value(order->high), order->gap)) return truth;
  }
  return std::nullopt;
}

bool Ranges::proves(const BoundsCheck& check) {
  const Linear index = value(check.index);
  return known_.proves({}, index) && known_.proves(index, limit(check), 1);
}

Linear Ranges::limit(const BoundsCheck& check) {
  return value(check.limit, is_integer(check.limit) ? whole : static_cast<int>(check.dimension));
}

bool Ranges::cannot_wrap(Term call) {
  if (exact_result(call)) return true;
  const auto range = product(call);
  return range && range->fits();
}

Linear Ranges::value(Term term, int dimension) {
  if (term.is(Kind::Literal)) return {term.integer()};
  if (const auto found = values_.find(Key{term, dimension}); found != values_.end()) return found->second;
  Linear result = compute(term, dimension);
  if (!term.has_effect()) remember({term, dimension}, result);
  return result;
}

Linear Ranges::compute(Term term, int dimension) {
  if (term.is(Kind::Dummy)) return {};
  if (term.is(Kind::Let)) return value(term.body(), dimension);
  if (dimension != whole) {
    const auto known = part(term, dimension);
    return known ? *known : unknown(term, dimension);
  }
  if (term.is(Kind::Get)) return value(term[0], static_cast<int>(term.component()));
  if (term.primitive() == Primitive::Size) return value(term[0], static_cast<int>(term[1].integer()));
  if (term.primitive() == Primitive::Extent) return value(term[0]);
  if (const auto exact = exact_result(term)) return *exact;
  Linear result = unknown(term, whole);
  constrain(result, term);
  return result;
}

// A dimension of a tensor or a component of a tuple, where the term shows it.
std::optional<Linear> Ranges::part(Term term, int dimension) {
  const auto index = static_cast<std::size_t>(dimension);
  if (term.is(Kind::Tuple)) return value(term[index]);
  if (term.is(Kind::Variable) && term.type().is(TypeKind::Tuple) && flow_.resolve(term).is_pure() &&
      flow_.definition(term)) {
    return value(flow_.definition(term), dimension);
  }
  if (term.is(Kind::Loop) && is_array(term.type())) {
    const Term variable = flow_.result_sized_as(term);
    return variable ? std::optional(value(initial_of(term, variable), dimension)) : std::nullopt;
  }
  switch (term.primitive()) {
    case Primitive::Allocate:
    case Primitive::Reshape: return value(term[index]);
    case Primitive::Slice: return value(term[term.operands().size() - 2]);
    case Primitive::Set: return value(term.body(), dimension);
    case Primitive::Table: return part(contents_of_table(term), dimension);
    case Primitive::VecInit: return Linear{static_cast<Wide>(term.operands().size())};
    default: return std::nullopt;
  }
}

// Equal terms get the same unknown.
Linear Ranges::unknown(Term term, int dimension) {
  Interval range;
  if (term.type().is(TypeKind::Tensor)) range = {0, term.type().rank() == 1 ? longest_vector : range.high};
  if (const auto sizes = module_.sizes.find(term); sizes != module_.sizes.end()) {
    const Range size = sizes->second[static_cast<std::size_t>(dimension)];
    if (size.low == size.high) return {size.low};
    range = {size.low, std::min<Wide>(size.high, range.high)};
  }
  if (is_small(term.type())) range = {size_of_small(term.type()).low, size_of_small(term.type()).high};
  if (term.has_effect() || term.size() > largest_compared) return known_.unknown(range);
  // On a collision the next hash is tried, so that the result does not depend on the hashes.
  for (std::uint32_t hash = term.structural_hash();; ++hash) {
    const auto [entry, added] = unknowns_.try_emplace({hash, dimension});
    if (added) entry->second = {term, known_.unknown(range)};
    if (equal(entry->second.first, term)) return entry->second.second;
  }
}

// The result of arithmetic that is linear and does not wrap.
std::optional<Linear> Ranges::exact_result(Term call) {
  const Primitive primitive = call.primitive();
  std::optional<Linear> result;
  if (primitive == Primitive::Neg) {
    result = Linear{}.plus(value(call[0]), -1);
  } else if (primitive >= Primitive::Add && primitive <= Primitive::Mul && is_binary(call)) {
    const Linear a = value(call[0]);
    const Linear b = value(call[1]);
    if (primitive != Primitive::Mul) {
      result = a.plus(b, primitive == Primitive::Add ? 1 : -1);
    } else if (a.is_constant() || b.is_constant()) {
      result = a.is_constant() ? Linear{}.plus(b, a.constant) : Linear{}.plus(a, b.constant);
    }
  }
  return result && known_.bounds(*result).fits() ? result : std::nullopt;
}

std::optional<Interval> Ranges::product(Term call) {
  if (call.primitive() != Primitive::Mul || !is_binary(call)) return std::nullopt;
  const Interval a = bounds(call[0]);
  const Interval b = bounds(call[1]);
  if (!a.fits() || !b.fits()) return std::nullopt;
  const auto [low, high] = std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  return Interval{low, high};
}

void Ranges::constrain(const Linear& result, Interval range) {
  if (!range.fits()) return;
  known_.assume({range.low}, result);
  known_.assume(result, {range.high});
}

// What holds of the result of an operation that is not linear. Nothing here may depend on its not trapping.
void Ranges::constrain(const Linear& result, Term term) {
  if (term.is(Kind::If)) return constrain_choice(result, term);
  if (const auto range = product(term)) return constrain(result, *range);
  if (term.primitive() == Primitive::None || !is_binary(term) || !is_integer(term[1])) return;
  const Linear a = value(term[0]);
  const Linear b = value(term[1]);
  const Interval left = known_.bounds(a);
  const Interval right = known_.bounds(b);
  const auto from_zero_to = [&](const Linear& most) {
    if (!known_.proves({}, most)) return;
    known_.assume({}, result);
    known_.assume(result, most);
  };
  const auto divide = [&](Wide divisor) {
    const auto multiple = Linear{}.plus(result, divisor);
    if (left.low < 0 || !multiple) return;
    known_.assume(*multiple, a);
    known_.assume(a, *multiple, 1 - divisor);
  };
  switch (term.primitive()) {
    case Primitive::Mod:
      if (right.low <= 0) return;
      constrain(result, {1 - right.high, right.high - 1});
      known_.assume(result, b, 1);
      return from_zero_to(a);
    case Primitive::Div:
      if (right.low <= 0) return;
      if (b.is_constant()) divide(b.constant);
      return from_zero_to(a);
    case Primitive::Shr:
      if (b.is_constant() && left.fits()) {
        const auto count = static_cast<unsigned>(b.constant & 63);
        constrain(result, {left.low >> count, left.high >> count});
        divide(Wide{1} << count);
      }
      return from_zero_to(a);
    case Primitive::BitAnd: from_zero_to(a); return from_zero_to(b);
    default: return;
  }
}

// Finds the bounds that hold on both branches, which is enough for `min`, `max` and clamps.
void Ranges::constrain_choice(const Linear& result, Term choice) {
  if (choice.size() > largest_compared || !choice.is_pure() || choice.contains_binder()) return;
  struct Candidate {
    Linear value;
    bool below = true;
    bool above = true;
  };
  std::array candidates{Candidate{value(choice[1])}, Candidate{value(choice[2])}};
  Interval hull{Interval{}.high, Interval{}.low};
  for (std::size_t branch = 0; branch < 2; ++branch) {
    const Mark before = mark();
    assume(choice[0], branch == 0);
    const Linear& taken = candidates[branch].value;
    const Interval range = known_.bounds(taken);
    hull = {std::min(hull.low, range.low), std::max(hull.high, range.high)};
    for (Candidate& candidate : candidates) {
      candidate.below = candidate.below && known_.proves(candidate.value, taken);
      candidate.above = candidate.above && known_.proves(taken, candidate.value);
    }
    restore(before);
  }
  constrain(result, hull);
  for (const Candidate& candidate : candidates) {
    if (candidate.below) known_.assume(candidate.value, result);
    if (candidate.above) known_.assume(result, candidate.value);
  }
}

}  // namespace rewrite::backend
