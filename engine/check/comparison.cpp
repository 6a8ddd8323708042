#include "check/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "eval/format.hpp"
#include "print/printer.hpp"

namespace rewrite {
namespace {

using End = Behaviour::End;
using Outcome = Comparison::Outcome;

bool is_finite(const Value& value) {
  return value.tag() == Value::Tag::Float ? std::isfinite(value.floating())
                                          : std::ranges::all_of(value.items(), is_finite);
}

bool is_close(const Value& first, const Value& second, double tolerance) {
  if (first.is_some() && second.is_some()) return is_close(first.unwrapped(), second.unwrapped(), tolerance);
  if (first.is(Value::Tag::Float)) {
    const double a = first.floating();
    const double b = second.floating();
    return std::abs(a - b) <= tolerance * std::max({1.0, std::abs(a), std::abs(b)});
  }
  if (first.items().empty() || first.is_some()) return identical(first, second);
  if (first.is(Value::Tag::Tensor) && !std::ranges::equal(first.extents(), second.extents())) return false;
  return std::ranges::equal(first.items(), second.items(),
                            [&](const Value& a, const Value& b) { return is_close(a, b, tolerance); });
}

// Rewrites a term so that a failed `assert` or `index` gives a made-up value, the same for each type.
class Lenient {
 public:
  Lenient(Program& program, const Palette& palette, std::uint64_t seed)
      : program_(program),
        graph_(program.graph),
        random_(seed),
        choices_({}, &random_),
        values_(choices_, palette) {}

  Term convert(Term term) {
    Terms operands;
    for (const Term operand : term.operands()) operands.push_back(convert(operand));
    if (term.type().holds_function() || term.type().is(TypeKind::Never))
      return graph_.with_operands(term, operands);
    if (term.is(Kind::Assert))
      return graph_.branch(unchecked(operands[0]), operands[1], fallback(term.type()));
    if (term.primitive() != Primitive::Index || operands.size() != 2)
      return graph_.with_operands(term, operands);
    const Term inside = within(operands[0], program_.call("size", {operands[1]}));
    return graph_.branch(inside, graph_.with_operands(term, operands), fallback(term.type()));
  }

 private:
  Term unchecked(Term condition) {
    const bool is_bound = condition.primitive() == Primitive::InBounds && condition.operands().size() == 2;
    return is_bound ? within(condition[0], condition[1]) : condition;
  }

  Term within(Term index, Term size) {
    if (index.type() == Type::integer()) {
      return program_.call(
          "and", {program_.call("gte", {index, graph_.integer(0)}), program_.call("lt", {index, size})});
    }
    Term all = graph_.boolean(true);
    for (std::size_t i = 0; i < index.type().size(); ++i)
      all = program_.call("and", {all, within(graph_.get(index, i), graph_.get(size, i))});
    return all;
  }

  Term fallback(Type type) {
    Term& term = fallbacks_[type];
    if (!term) term = *to_term(program_, values_.value(type), type);
    return term;
  }

  Program& program_;
  Graph& graph_;
  std::mt19937_64 random_;
  Choices choices_;
  ValueGenerator values_;
  Map<Type, Term> fallbacks_;
};

}  // namespace

Comparer::Comparer(Program& program, const Palette& palette, const Options& options)
    : program_(program),
      palette_(palette),
      keeps_traps_(options.keeps_traps),
      interpreter_(program, {.output = [this](std::string_view text) { printed_ += text; },
                             .steps = options.steps,
                             .external = options.external}) {}

Comparison Comparer::compare(const Change& change, std::vector<Value> inputs) {
  Comparison comparison{.inputs = std::move(inputs)};
  comparison.before = run(change.before, comparison.inputs);
  if (comparison.before.end > End::Trap) return comparison;
  comparison.after = run(change.after, comparison.inputs);
  comparison.outcome = judge(change, comparison);
  return comparison;
}

Comparison Comparer::compare(const Change& change, Choices& choices) {
  ValueGenerator generator(choices, palette_);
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

Behaviour Comparer::run(Term lambda, Slice<Value> inputs) {
  printed_.clear();
  try {
    if (!closures_.contains(lambda)) closures_.emplace(lambda, interpreter_.evaluate(lambda));
    const Value value = interpreter_.apply(closures_.at(lambda), inputs);
    return {End::Value, value, printed_};
  } catch (const Trap& trap) {
    return {End::Trap, {}, printed_, trap.message};
  } catch (const NoMeaning& error) {
    return {End::NoMeaning, {}, {}, error.what()};
  } catch (const OutOfSteps&) {
    return {End::TooLong};
  } catch (const Error&) {
    return {End::TooLong};  // past --max-call-depth
  } catch (const std::bad_alloc&) {
    return {End::TooLong};
  }
}

Outcome Comparer::judge(const Change& change, const Comparison& comparison) {
  const Behaviour& before = comparison.before;
  const Behaviour& after = comparison.after;
  if (before.end == End::Trap) {
    const bool is_lost =
        keeps_traps_ && after.end == End::Value && depends_on_failed_check(change.before, comparison.inputs);
    return is_lost ? Outcome::LosesTrap : Outcome::Inconclusive;
  }
  if (after.end != End::Value) return after.end == End::Trap ? Outcome::AddsTrap : Outcome::Inconclusive;
  if (palette_.tame && (!is_finite(before.value) || !is_finite(after.value))) return Outcome::Inconclusive;
  if (!agree(before.value, after.value)) return Outcome::OtherValue;
  // Text that holds a Float cannot be compared within a tolerance.
  return before.printed == after.printed || palette_.tame ? Outcome::Agree : Outcome::OtherEffects;
}

// A check may be skipped if the result does not depend on it. It does if, with made-up values in place of
// the checks that fail, the result changes with those values.
bool Comparer::depends_on_failed_check(Term lambda, Slice<Value> inputs) {
  constexpr std::uint64_t variant_count = 4;
  std::vector<Term>& variants = lenient_[lambda];
  while (variants.size() < variant_count)
    variants.push_back(Lenient(program_, palette_, variants.size()).convert(lambda));
  std::optional<Value> first;
  for (const Term variant : variants) {
    const Behaviour behaviour = run(variant, inputs);
    if (behaviour.end != End::Value || (palette_.tame && !is_finite(behaviour.value))) continue;
    if (first && !agree(*first, behaviour.value)) return true;
    first = behaviour.value;
  }
  return false;
}

bool Comparer::agree(const Value& first, const Value& second) const {
  return palette_.tame ? is_close(first, second, palette_.single_precision ? 1e-3 : 1e-6)
                       : identical(first, second);
}

std::string_view spelling(Outcome outcome) {
  switch (outcome) {
    case Outcome::OtherValue: return "it changes the result";
    case Outcome::OtherEffects: return "it changes what is printed";
    case Outcome::AddsTrap: return "it adds a trap";
    case Outcome::LosesTrap: return "it loses a trap on which the result depends";
    default: return "it changes nothing";
  }
}

std::string describe_inputs(Program& program, Term lambda, Slice<Value> inputs) {
  std::string text;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Term parameter = lambda.binders()[i];
    text += fmt::format("  {} = {}\n", parameter.name().text(),
                        to_expression(program, inputs[i], parameter.type()));
  }
  return text;
}

std::string describe(Program& program, const Behaviour& behaviour, Type type) {
  const std::string printed =
      behaviour.printed.empty()
          ? ""
          : fmt::format("prints {} and ", to_string(program.graph.string(Symbol(behaviour.printed))));
  return printed + (behaviour.end == End::Value ? "gives " + to_expression(program, behaviour.value, type)
                                                : "traps: " + behaviour.message);
}

}  // namespace rewrite
