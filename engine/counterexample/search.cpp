#include "counterexample/search.hpp"

#include <algorithm>

#include "counterexample/firing_gate.hpp"
#include "counterexample/variations.hpp"
#include "directed/rewriter.hpp"
#include "eval/format.hpp"
#include "front/facts.hpp"
#include "print/printer.hpp"

namespace rewrite {
namespace {

constexpr std::int64_t inputs_per_term = 6;
constexpr std::int64_t edge_inputs = 60;  // the first ones, which are made of edge cases alone
constexpr std::size_t most_nodes_shown = 200;

constexpr std::int64_t nodes_per_input = 2500;  // the search stops early if its terms are larger

void add_literals(const Guard& guard, Slice<const Guard*> on_values, bool is_on_values, Palette& palette) {
  const bool counts = guard.kind == Guard::Kind::Condition && guard.form != nullptr &&
                      mentions(*guard.form, Symbol("$count"));
  is_on_values = is_on_values || counts || std::ranges::count(on_values, &guard) > 0;
  if (guard.term) palette.add_literals(guard.term, is_on_values);
  for (const Guard& part : guard.parts) add_literals(part, on_values, is_on_values, palette);
}

bool has_stage(Term term) {
  return term.type().is_stage() || std::ranges::any_of(term.operands(), has_stage);
}

// A made-up constant may be huge, and a rule that unrolls or evaluates must give up on it at once.
Limits tightened(Limits limits) {
  limits.rewrite_steps = std::min<std::int64_t>(limits.rewrite_steps, 200);
  limits.evaluation_steps = std::min<std::int64_t>(limits.evaluation_steps, 10'000);
  return limits;
}

Palette palette_for(const Program& program, const Rule& rule) {
  Palette palette{.single_precision = program.single_precision, .tame = rule.fast_math};
  palette.add_literals(rule.left, true);
  palette.add_literals(rule.right, true);
  add_literals(rule.guard, conditions_on_values(rule), false, palette);
  return palette;
}

Comparer::Options options_for(const Rule& rule, const Palette& palette) {
  constexpr std::int64_t steps_per_element = 20;
  Comparer::Options options{.may_unfold = mentions(*rule.right_form, Symbol("$unfold"))};
  if (!palette.lengths.empty()) options.steps += steps_per_element * std::ranges::max(palette.lengths);
  return options;
}

}  // namespace

Search::Search(Program& program, Catalogue& catalogue, const Rule& rule, std::uint64_t seed)
    : program_(program),
      limits_(program.limits, tightened(program.limits)),
      catalogue_(catalogue),
      rule_(rule),
      directions_(with_inferences(program, {&rule})),
      palette_(palette_for(program, rule)),
      comparer_(program, palette_, options_for(rule, palette_)),
      random_(seed ^ hash_value(rule.name)) {}

std::optional<Counterexample> Search::on_made_up_terms(std::int64_t count) {
  for (const CompiledRule& direction : directions_.compiled()) {
    if (auto found = on_made_up_terms(direction, count / std::ssize(directions_.compiled()))) return found;
  }
  return std::nullopt;
}

// Most shapes of a polymorphic rule may be ill typed, so those on which it has fired are used again.
std::optional<Counterexample> Search::on_made_up_terms(const CompiledRule& direction, std::int64_t count) {
  Instantiator instantiator(program_, catalogue_, directions_, direction, palette_);
  const Source source = [&](Choices& choices) { return instantiator.generate(choices); };
  std::vector<Tape> shapes;
  const std::int64_t goal = agreed_ + count;
  const std::int64_t most_nodes = program_.graph.size() + count * nodes_per_input;
  for (std::int64_t attempt = 0; attempt < 2 * count && agreed_ < goal && program_.graph.size() < most_nodes;
       ++attempt) {
    const bool repeats = !shapes.empty() && random_() % 2 == 0;
    instantiator.explains = tried_ == 0 && attempt < edge_inputs;
    Choices choices(repeats ? shapes[random_() % shapes.size()] : Tape(), &random_);
    choices.is_early = attempt < edge_inputs / inputs_per_term;
    const std::optional<Instance> instance = source(choices);
    if (!instance) {
      if (refusal_.empty()) refusal_ = instantiator.refusal;
      continue;
    }
    if (!repeats) {
      shapes.push_back(choices.taken());
      shapes.back().resize(instantiator.shape_choices());
    }
    if (auto found =
            try_inputs(source, choices.taken(), *instance, std::min(inputs_per_term, goal - agreed_)))
      return found;
  }
  return std::nullopt;
}

std::optional<Counterexample> Search::on_examples(Slice<Change> examples, std::int64_t count) {
  if (examples.empty()) return std::nullopt;
  for (const Change& example : examples) palette_.add_literals(example.before);
  const Source source = [&](Choices& choices) { return like(choices.pick(examples), choices); };
  const std::int64_t goal = agreed_ + count;
  for (std::int64_t attempt = 0; attempt < count && agreed_ < goal; ++attempt) {
    Choices choices({}, &random_);
    const std::optional<Instance> instance = source(choices);
    if (!instance) continue;
    if (auto found =
            try_inputs(source, choices.taken(), *instance, std::min(inputs_per_term, goal - agreed_)))
      return found;
  }
  return std::nullopt;
}

// The example itself, or a variation of it on which the rule still fires.
std::optional<Instance> Search::like(Change example, Choices& choices) {
  try {
    ExpressionGenerator generator(program_, catalogue_, choices, palette_);
    if (choices.below(3) > 0) {
      generator.may_trap = choices.one_in(4);
      generator.may_print = rule_.moves_effects && !has_stage(example.before) && choices.one_in(4);
      example.before = vary(program_.graph, generator, choices, example.before);
      FiringGate once(1);
      example.after = rewrite_definition(program_, directions_, example.before, {.observer = &once});
      if (once.passed.empty()) return std::nullopt;
    }
    return Instance{observable(program_, generator, example)};
  } catch (const Error&) {
    return std::nullopt;
  }
}

// A guard may ask for constants or refuse them, so the values are tried as literals and behind variables.
std::optional<Counterexample> Search::at(const TypeBindings& types, Slice<ScalarOperand> operands) {
  Graph& graph = program_.graph;
  for (const CompiledRule& direction : directions_.compiled()) {
    for (const bool as_literals : {true, false}) {
      std::vector<Assignment> assignments;
      Terms open;
      std::vector<Value> inputs;
      for (const RuleParameter& parameter : rule_.parameters) {
        const Type type = substitute(parameter.type, types);
        const auto& [value, traps, prints] = operands[assignments.size()];
        Term term = as_literals ? *to_term(program_, value, type)
                                : open.emplace_back(graph.variable(parameter.name, type));
        if (!as_literals) inputs.push_back(value);
        if (traps) term = trapping_unless(program_, graph.boolean(false), term);
        assignments.push_back({{prints ? printing(program_, graph.string(parameter.name), term) : term}});
      }
      const auto instance =
          Instantiator(program_, catalogue_, directions_, direction, palette_).fire(types, assignments, open);
      if (!instance) continue;
      const Comparison comparison = comparer_.compare(instance->change, inputs);
      if (comparison.is_wrong()) return describe(*instance, comparison);
    }
  }
  return std::nullopt;
}

std::optional<Counterexample> Search::try_inputs(const Source& source, const Tape& made_of,
                                                 const Instance& instance, std::int64_t count) {
  if (instance.change.before.binders().empty()) count = 1;
  for (std::int64_t i = 0; i < count; ++i) {
    Choices choices({}, &random_);
    choices.is_early = tried_ < edge_inputs;
    Comparison comparison = comparer_.compare(instance.change, choices);
    if (comparison.is_wrong()) return shrunk(source, made_of, choices.taken());
    // Between the sides of an equiv, cost chooses.
    if (!rule_.saturates) comparer_.wait_for_end(instance.change, comparison);
    if (comparison.is_wrong()) return describe(instance, comparison);
    note(comparison);
    if (comparison.before.end == Behaviour::End::TooLong) break;  // it may well never end
  }
  return std::nullopt;
}

void Search::note(const Comparison& comparison) {
  ++tried_;
  if (comparison.outcome == Comparison::Outcome::Agree) ++agreed_;
  for (const Behaviour* each : {&comparison.before, &comparison.after}) {
    if (each->end == Behaviour::End::NoMeaning || (each->is_guessed && each->end == Behaviour::End::Value))
      no_meaning_ = each->message;
  }
}

std::string Search::obstacle() const {
  if (!no_meaning_.empty()) return no_meaning_;
  if (tried_ > 0) return "no run of it gave a value";
  return "it fired on no term that was made up, and in no test" + (refusal_.empty() ? "" : ": " + refusal_);
}

// A simpler term may have other parameters, so a few fresh inputs are tried on it too.
Counterexample Search::shrunk(const Source& source, Tape made_of, Tape inputs) {
  Choices original(made_of);
  std::pair best(*source(original), std::move(inputs));

  const auto fails = [&](const Tape& tape) -> std::optional<Tape> {
    Choices choices(tape);
    const std::optional<Instance> instance = source(choices);
    if (!instance || !is_simpler(choices.taken(), made_of)) return std::nullopt;
    for (std::int64_t i = 0; i <= (instance->change.before.binders().empty() ? 0 : 4 * inputs_per_term);
         ++i) {
      Choices values(i == 0 ? best.second : Tape(), &random_);
      const Comparison comparison = comparer_.compare(instance->change, values);
      if (comparison.before.end == Behaviour::End::TooLong) break;
      if (!comparison.is_wrong()) continue;
      best = {*instance, values.taken()};
      return made_of = choices.taken();
    }
    return std::nullopt;
  };
  shrink(made_of, fails);
  return describe(best.first, comparer_.compare_shrunk(best.first.change, best.second));
}

Counterexample Search::describe(const Instance& instance, const Comparison& comparison) {
  const Term before = instance.change.before;
  const Term after = instance.change.after;
  std::string text;
  for (std::size_t slot = 0; slot < instance.assignments.size(); ++slot) {
    const auto& [terms, function] = instance.assignments[slot];
    const std::string_view name = rule_.parameters[slot].name.text();
    if (function != nullptr) text += fmt::format("  {} = {}\n", name, function->name.text());
    for (const Term term : terms) {
      if (!term.is(Kind::Variable))
        text += fmt::format("  {} = {}\n", name, to_string(term, most_nodes_shown));
    }
  }
  text += describe_inputs(program_, before, comparison.inputs);
  const auto side = [&](std::string_view title, Term lambda, const Behaviour& behaviour) {
    return fmt::format("  {} {}\n          {}\n", title, to_string(lambda.body(), most_nodes_shown),
                       rewrite::describe(program_, behaviour, lambda.body().type()));
  };
  if (rule_.fact) {
    const auto part = [&](Term lambda, std::size_t index) {
      const Term pair = lambda.body();
      return to_string(pair.is(Kind::Tuple) ? pair[index] : program_.graph.get(pair, index),
                       most_nodes_shown);
    };
    return {
        fmt::format("what it finds of `{}` does not hold", rule_.fact.text()),
        fmt::format("{}  term:   {}\n          gives {}\n  claim:  {}\n          {}\n", text, part(before, 0),
                    rewrite::describe(program_, comparison.before.value[0], before.body().type()[0]),
                    part(after, 1),
                    comparison.after.end == Behaviour::End::Value ? "is false" : "gives no value")};
  }
  return {std::string(spelling(comparison.outcome)),
          text + side("before:", before, comparison.before) + side("after: ", after, comparison.after)};
}

}  // namespace rewrite
