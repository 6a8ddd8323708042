#include "counterexample/comparison.hpp"

#include <algorithm>
#include <cmath>

namespace rewrite {
namespace {

using End = Behaviour::End;
using Outcome = Comparison::Outcome;

bool is_finite(const Value& value) {
  return value.tag() == Value::Tag::Float ? std::isfinite(value.floating())
                                          : std::ranges::all_of(value.items(), is_finite);
}

bool makes_nan(const Value& before, const Value& after) {
  if (before.tag() != after.tag()) return false;
  if (before.tag() == Value::Tag::Float)
    return std::isfinite(before.floating()) && std::isnan(after.floating());
  return before.size() == after.size() &&
         !std::ranges::equal(before.items(), after.items(), std::not_fn(makes_nan));
}

// What is left of effects whose numbers cannot be trusted, because of rounding or a guess.
std::string outline(Slice<Effect> effects) {
  std::string text;
  for (const Effect& effect : effects) text += effect.callee ? effect.callee.text() : "print";
  return text;
}

// On such numbers, no sound way to compute a result takes a great many times as long as another.
constexpr std::int64_t largest_small_integer = 64;
constexpr std::int64_t patience = 100;

bool is_small(std::int64_t number) {
  return number >= -largest_small_integer && number <= largest_small_integer;
}

bool holds_small_integers(const Value& value) {
  return value.tag() == Value::Tag::Integer ? is_small(value.integer())
                                            : std::ranges::all_of(value.items(), holds_small_integers);
}

bool has_small_literals(Term term) {
  if (term.is(Kind::Literal) && term.type() == Type::integer()) return is_small(term.integer());
  return std::ranges::all_of(term.operands(), has_small_literals);
}

}  // namespace

Comparer::Comparer(Program& program, const Palette& palette, const Options& options)
    : program_(program),
      palette_(palette),
      keeps_traps_(options.keeps_traps),
      testbed_(program, options.steps, options.may_unfold),
      patient_testbed_(program, options.steps * patience, options.may_unfold) {}

Comparison Comparer::compare(const Change& change, std::vector<Value> inputs) {
  Comparison comparison{.inputs = std::move(inputs)};
  comparison.before = testbed_.run(change.before, comparison.inputs);
  if (comparison.before.end > End::Trap) return comparison;
  comparison.after = testbed_.run(change.after, comparison.inputs);
  comparison.outcome = judge(change, comparison);
  return comparison;
}

void Comparer::wait_for_end(const Change& change, Comparison& comparison) {
  if (comparison.before.end != End::Value || comparison.after.end != End::TooLong) return;
  if (!has_small_literals(change.before) || !std::ranges::all_of(comparison.inputs, holds_small_integers))
    return;
  comparison.after = patient_testbed_.run(change.after, comparison.inputs);
  comparison.outcome = comparison.after.end == End::TooLong ? Outcome::NeverEnds : judge(change, comparison);
}

Comparison Comparer::compare(const Change& change, Choices& choices) {
  ValueGenerator generator(choices, palette_, ValueGenerator::room_for_inputs);
  if (choices.below_unless_early(3) == 2) generator.make_sizes_agree();
  std::vector<Value> inputs;
  for (const Term parameter : change.before.binders()) inputs.push_back(generator.value(parameter.type()));
  return compare(change, std::move(inputs));
}

Comparison Comparer::compare_shrunk(const Change& change, Tape& inputs) {
  inputs = shrink(inputs, [&](const Tape& tape) {
    Choices choices(tape);
    return compare(change, choices).is_wrong() ? std::optional(choices.taken()) : std::nullopt;
  });
  Choices choices(inputs);
  return compare(change, choices);
}

Outcome Comparer::judge(const Change& change, const Comparison& comparison) {
  const Behaviour& before = comparison.before;
  const Behaviour& after = comparison.after;
  if (after.end > End::Trap) return Outcome::Inconclusive;
  if (before.is_guessed || after.is_guessed) {
    const bool differ = before.end == End::Value && after.end == End::Value &&
                        outline(before.effects) != outline(after.effects);
    return differ ? Outcome::OtherEffects : Outcome::Inconclusive;
  }
  if (before.end == End::Trap) return keeps_traps_ ? judge_trap(change, comparison) : Outcome::Inconclusive;
  if (after.end == End::Trap) return Outcome::AddsTrap;
  if (palette_.tame && makes_nan(before.value, after.value)) return Outcome::MakesNaN;
  if (palette_.tame && (!is_finite(before.value) || !is_finite(after.value))) return Outcome::Inconclusive;
  if (!agree(before.value, after.value)) return Outcome::OtherValue;
  const bool same_effects =
      palette_.tame ? outline(before.effects) == outline(after.effects) : before.effects == after.effects;
  return same_effects ? Outcome::Agree : Outcome::OtherEffects;
}

Outcome Comparer::judge_trap(const Change& change, const Comparison& comparison) {
  const bool is_lost = comparison.after.end == End::Value;
  const bool is_delayed = !palette_.tame && !is_prefix(comparison.after.effects, comparison.before.effects);
  if (!is_lost && !is_delayed) return Outcome::Inconclusive;
  Term& marked = marked_[change.before];
  if (!marked) marked = with_checks_marked(program_, change.before, change.own_checks);
  const std::string mark = testbed_.run(marked, comparison.inputs).message;
  if (mark == assert_mark) return is_lost ? Outcome::LosesAssert : Outcome::DelaysAssert;
  if (!is_lost) return Outcome::Inconclusive;
  if (mark == own_check_mark) return Outcome::LosesCheck;
  return depends_on_failed_check(change.before, comparison.inputs) ? Outcome::LosesTrap
                                                                   : Outcome::Inconclusive;
}

// Any other check may be skipped if the result does not depend on it. It does if, with made-up values in
// place of the checks that fail, the result changes with those values.
bool Comparer::depends_on_failed_check(Term lambda, Slice<Value> inputs) {
  constexpr std::uint64_t variant_count = 4;
  std::vector<Term>& variants = lenient_[lambda];
  while (variants.size() < variant_count)
    variants.push_back(made_lenient(program_, lambda, palette_, variants.size()));
  std::optional<Value> first;
  for (const Term variant : variants) {
    const Behaviour behaviour = testbed_.run(variant, inputs);
    if (behaviour.end != End::Value || (palette_.tame && !is_finite(behaviour.value))) continue;
    if (first && !agree(*first, behaviour.value)) return true;
    first = behaviour.value;
  }
  return false;
}

bool Comparer::agree(const Value& first, const Value& second) const {
  return palette_.tame ? is_close(first, second, palette_.single_precision) : identical(first, second);
}

bool is_close(const Value& first, const Value& second, bool single_precision) {
  if (first.is_some() && second.is_some())
    return is_close(first.unwrapped(), second.unwrapped(), single_precision);
  if (first.is(Value::Tag::Float) && !identical(first, second)) {
    const double a = first.floating();
    const double b = second.floating();
    return std::isfinite(a) && std::isfinite(b) &&
           std::abs(a - b) <= (single_precision ? 1e-3 : 1e-6) * std::max({1.0, std::abs(a), std::abs(b)});
  }
  if (first.size() == 0 || first.is_some()) return identical(first, second);
  if (first.is(Value::Tag::Tensor) && !std::ranges::equal(first.extents(), second.extents())) return false;
  return std::ranges::equal(first.items(), second.items(),
                            [&](const Value& a, const Value& b) { return is_close(a, b, single_precision); });
}

std::string_view spelling(Outcome outcome) {
  switch (outcome) {
    case Outcome::OtherValue: return "it changes the result";
    case Outcome::OtherEffects: return "it changes the effects";
    case Outcome::AddsTrap: return "it adds a trap";
    case Outcome::LosesTrap: return "it loses a trap on which the result depends";
    case Outcome::LosesCheck: return "it loses a trap of its left side";
    case Outcome::LosesAssert: return "it loses a trap of an assert";
    case Outcome::DelaysAssert: return "it lets an effect happen after a failed assert";
    case Outcome::MakesNaN: return "it turns a number into NaN";
    case Outcome::NeverEnds: return "it never ends, or multiplies the work";
    default: return "it changes nothing";
  }
}

std::string describe_inputs(Program& program, Term lambda, Slice<Value> inputs) {
  std::string text;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Term parameter = lambda.binders()[i];
    text +=
        fmt::format("  {} = {}\n", parameter.name().text(), describe(program, inputs[i], parameter.type()));
  }
  return text;
}

}  // namespace rewrite
