#include "directed/premises.hpp"

#include <algorithm>

namespace rewrite {
namespace {

constexpr int search_depth = 4;
constexpr int connective_depth = 8;
constexpr std::size_t newest_premises = 8;  // so that deep nests of conditions stay linear

// A comparison of Integers as `low + gap <= high`.
struct Order {
  Term low;
  Term high;
  int gap;
};

std::optional<Order> order_of(Term term) {
  if (!term.is(Kind::Call) || term.operands().size() != 2 || term[0].type() != Type::integer())
    return std::nullopt;
  switch (term.primitive()) {
    case Primitive::Lt: return Order{term[0], term[1], 1};
    case Primitive::Lte: return Order{term[0], term[1], 0};
    case Primitive::Gt: return Order{term[1], term[0], 1};
    case Primitive::Gte: return Order{term[1], term[0], 0};
    default: return std::nullopt;
  }
}

// None for a call whose operands are spelled as one tuple.
Primitive binary(Term term) { return term.operands().size() == 2 ? term.primitive() : Primitive::None; }

}  // namespace

void Premises::retract() {
  if (digested_ == assumptions_.size()) {
    --digested_;
    for (; premises_.size() > assumptions_.back().first_premise; premises_.pop_back()) {
      by_subject_[premises_.back().subject.structural_hash()].pop_back();
    }
  }
  assumptions_.pop_back();
}

void Premises::digest() {
  for (; digested_ < assumptions_.size(); ++digested_) {
    Assumption& assumption = assumptions_[digested_];
    assumption.first_premise = premises_.size();
    if (assumption.size) {
      learn_in_bounds(graph_.argument_of(assumption.subject.binders()), assumption.size);
    } else {
      learn(assumption.subject, assumption.holds);
    }
  }
}

void Premises::learn(Term condition, bool holds) {
  add({plain(condition), holds ? Relation::True : Relation::False, {}, 0});
  if (premises_.size() - assumptions_[digested_].first_premise > newest_premises * newest_premises) return;
  const Term term = scope_.resolve(condition);
  if (term != plain(condition)) add({term, holds ? Relation::True : Relation::False, {}, 0});
  if (const auto order = order_of(term)) {
    return holds ? learn_order(order->low, order->high, order->gap)
                 : learn_order(order->high, order->low, 1 - order->gap);
  }
  if (term.primitive() == Primitive::Not) return learn(term[0], !holds);
  const Primitive primitive = binary(term);
  if (primitive == (holds ? Primitive::And : Primitive::Or)) {
    learn(term[0], holds);
    learn(term[1], holds);
  } else if (primitive == Primitive::Require && holds) {
    learn(term[0], true);
  } else if (primitive == Primitive::InBounds && holds) {
    learn_in_bounds(term[0], term[1]);
  } else if (primitive == (holds ? Primitive::Eq : Primitive::Ne) && term[0].type() == Type::integer()) {
    learn_order(term[0], term[1], 0);
    learn_order(term[1], term[0], 0);
  }
}

void Premises::learn_order(Term low, Term high, int gap) {
  if (!low.is(Kind::Literal)) add({plain(low), Relation::Below, high, gap});
  if (!high.is(Kind::Literal)) add({plain(high), Relation::Above, low, gap});
}

void Premises::learn_in_bounds(Term index, Term size) {
  if (index.type() == Type::integer()) {
    learn_order(graph_.integer(0), index, 0);
    learn_order(index, size, 1);
  }
  for (std::size_t i = 0; i < index.type().size(); ++i)
    learn_in_bounds(component(index, i), component(size, i));
}

void Premises::add(Premise premise) {
  by_subject_[premise.subject.structural_hash()].push_back(premises_.size());
  premises_.push_back(premise);
}

SmallVector<Premises::Premise, 8> Premises::about(Term subject) const {
  SmallVector<Premise, 8> found;
  const auto entry = by_subject_.find(subject.structural_hash());
  if (entry == by_subject_.end()) return found;
  const Slice<std::size_t> indices = entry->second;
  for (const std::size_t index : indices.last(std::min(indices.size(), newest_premises))) {
    if (equal(premises_[index].subject, subject)) found.push_back(premises_[index]);
  }
  return found;
}

// One spelling for the terms that are known to have the same value.
Term Premises::plain(Term term) const {
  for (;;) {
    const Scope::Definition* definition = scope_.find(term);
    const Term value = definition != nullptr ? definition->value : term;
    if (value.primitive() == Primitive::Extent && value.operands().size() == 1) {
      term = value[0];
    } else if (definition != nullptr && is_trivial(value)) {
      term = value;
    } else {
      return term;
    }
  }
}

Term Premises::component(Term tuple, std::size_t index) {
  const Term value = scope_.resolve(tuple);
  const bool is_spelled_out =
      value.is(Kind::Tuple) || (value.primitive() == Primitive::Extent && value.operands().size() > 1);
  return is_spelled_out ? value[index] : graph_.get(plain(tuple), index);
}

std::optional<bool> Premises::decide(Term condition) {
  if (!condition.is_pure()) return std::nullopt;
  if (condition == latest_.first) return latest_.second;
  digest();
  latest_ = {condition, decide(condition, connective_depth)};
  return latest_.second;
}

std::optional<bool> Premises::decide(Term condition, int depth) {
  const Term term = scope_.resolve(condition);
  if (term.is(Kind::Literal)) return term.boolean();
  for (const Term spelling : {plain(condition), term}) {
    for (const Premise& premise : about(spelling)) return premise.relation == Relation::True;
  }
  if (const auto order = order_of(term)) return decide_order(order->low, order->high, order->gap);
  if (depth == 0) return std::nullopt;
  if (term.primitive() == Primitive::Not) {
    const auto inner = decide(term[0], depth - 1);
    return inner ? std::optional(!*inner) : std::nullopt;
  }
  switch (const Primitive primitive = binary(term)) {
    case Primitive::And:
    case Primitive::Or: {
      const bool settles = primitive == Primitive::Or;
      const auto first = decide(term[0], depth - 1);
      const auto second = decide(term[1], depth - 1);
      if (first == settles || second == settles) return settles;
      return first && second ? first : std::nullopt;
    }
    case Primitive::Eq:
    case Primitive::Ne: {
      if (term[0].type() != Type::integer()) break;
      const auto at_most = decide_order(term[0], term[1], 0);
      const auto at_least = decide_order(term[1], term[0], 0);
      if (at_most == false || at_least == false) return primitive == Primitive::Ne;
      if (at_most && at_least) return primitive == Primitive::Eq;
      break;
    }
    // A check is never false: it traps instead.
    case Primitive::Require: return decide(term[0], depth - 1) == true ? std::optional(true) : std::nullopt;
    case Primitive::InBounds: return in_bounds(term[0], term[1]) ? std::optional(true) : std::nullopt;
    default: break;
  }
  return std::nullopt;
}

std::optional<bool> Premises::decide_order(Term low, Term high, int gap) {
  if (ordered(low, high, gap, 2)) return true;
  if (ordered(high, low, 1 - gap, 2)) return false;
  return std::nullopt;
}

bool Premises::in_bounds(Term index, Term size) {
  if (index.type() == Type::integer())
    return range(index, search_depth).low >= 0 && ordered(index, size, 1, 2);
  for (std::size_t i = 0; i < index.type().size(); ++i) {
    if (!in_bounds(component(index, i), component(size, i))) return false;
  }
  return true;
}

// Whether `low + gap <= high`, for a gap of 0 or 1.
bool Premises::ordered(Term low, Term high, int gap, int depth) {
  if (gap == 0 && scope_.same(plain(low), plain(high))) return true;
  const Range lower = range(low, depth + 1);
  const Range upper = range(high, depth + 1);
  if (gap == 0 ? lower.high <= upper.low : lower.high < upper.low) return true;
  if (depth == 0) return false;
  for (const Premise& premise : about(plain(low))) {
    if (premise.relation == Relation::Below &&
        ordered(premise.bound, high, std::max(gap - premise.gap, 0), depth - 1))
      return true;
  }
  // Taking a positive number from one that is not negative cannot wrap round.
  const Term value = scope_.resolve(low);
  if (binary(value) != Primitive::Sub || range(value[0], depth).low < -1) return false;
  const std::int64_t taken = range(value[1], depth).low;
  return taken >= 0 && ordered(value[0], high, taken > 0 ? 0 : gap, depth - 1);
}

Range Premises::range(Term term, int depth) {
  const Term value = scope_.resolve(term);
  if (value.is(Kind::Literal)) return {value.integer(), value.integer()};
  Range known = range_by_operator(value, depth);
  if (depth == 0) return known;
  for (const Premise& premise : about(plain(term))) {
    const Range bound = range(premise.bound, std::min(depth - 1, 1));
    if (premise.relation == Relation::Below && bound.high != Range().low)
      known.high = std::min(known.high, bound.high - premise.gap);
    if (premise.relation == Relation::Above && bound.low != Range().high)
      known.low = std::max(known.low, bound.low + premise.gap);
  }
  return known;
}

Range Premises::range_by_operator(Term term, int depth) {
  const Term whole = term.is(Kind::Get) ? scope_.resolve(term[0]) : term;
  if (whole.primitive() == Primitive::Size || whole.primitive() == Primitive::Extent) return {.low = 0};
  const Primitive primitive = binary(term);
  if (depth == 0 || primitive == Primitive::None || term[0].type() != Type::integer() ||
      term[1].type() != Type::integer())
    return {};

  const Range a = range(term[0], depth - 1);
  const Range b = range(term[1], depth - 1);
  return range_of(primitive, a, b);
}

}  // namespace rewrite
